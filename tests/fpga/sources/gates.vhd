-- SPDX-License-Identifier: MIT
-- Uses each kind of gate that GHDL makes, and each kind of port that its check can drive.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

package shapes is
  subtype nibble is std_logic_vector(3 downto 0);
  type nibbles is array (natural range <>) of nibble;
end package;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
library mine;
use mine.shapes.all;

entity gates is
  generic (width : positive := 70);
  port (
    clk, rst_n, en : in std_logic;
    a, b : in nibble;
    place : in integer range 0 to 9;
    flag : in boolean;
    results : out nibbles(0 to 24);
    wide : out std_logic_vector(0 to width - 1);
    number : out integer range -8 to 7;
    less : out bit_vector(3 downto 0));
end entity;

architecture rtl of gates is
  type phases is (idle, run, finish);
  constant rom : nibbles(0 to 7) := (x"1", x"2", x"7", x"3", x"9", x"a", x"b", x"f");
  signal phase : phases;
  signal count : integer range 0 to 7 := 2;
  signal ram : nibbles(0 to 15);
  signal shifted : std_logic_vector(width - 1 downto 0) := (others => '1');
  signal word : std_logic_vector(31 downto 0);
  signal fixed : nibble := x"6";
  signal divisor : signed(3 downto 0);
begin
  divisor <= signed(b) or x"1";
  results(0) <= (a nand b) xnor (a nor fixed);
  results(1) <= std_logic_vector(rotate_left(unsigned(a), count mod 4));
  results(2) <= std_logic_vector(rotate_right(unsigned(a), place mod 4));
  results(3) <= std_logic_vector(shift_right(signed(a), place));
  results(4) <= std_logic_vector(resize(unsigned(shift_right(signed(a) * signed(b), 2)), 4));
  results(5) <= std_logic_vector(signed(a) / divisor);
  results(6) <= std_logic_vector(signed(a) mod divisor);
  results(7) <= std_logic_vector(signed(a) rem divisor);
  results(8) <= std_logic_vector(abs signed(a) - (-signed(b)));
  results(9) <= std_logic_vector(unsigned(a) / unsigned(divisor) + unsigned(a) mod unsigned(divisor));
  results(10) <= rom(count);
  results(11) <= word(4 * count + 3 downto 4 * count);
  results(12) <= a when phase = run else b when flag else "--01";
  results(13) <= (or a) & (and a) & (xor a) & en;
  results(14) <= std_logic_vector(minimum(unsigned(a), unsigned(b)));
  results(15) <= std_logic_vector(maximum(unsigned(a), unsigned(b)));
  results(16) <= ram(to_integer(unsigned(b)));
  wide <= shifted xor ("10" & x"123456789abcdef01");
  number <= to_integer(signed(a));
  less(0) <= '1' when signed(a) < signed(b) else '0';
  less(1) <= '1' when unsigned(a) <= unsigned(b) else '0';
  less(2) <= '1' when signed(a) >= -3 else '0';
  less(3) <= '1' when place > 4 else '0';
  assert count < 8;

  -- The last arm makes no latch, since no value of two bits reaches it.
  process (all) begin
    case a(1 downto 0) is
      when "00" | "11" => results(17) <= b;
      when "01" => results(17) <= x"4";
      when "10" => results(17) <= x"5";
      when others => null;
    end case;
    case shifted(39 downto 0) is
      when x"ffffffffff" => results(18) <= x"1";
      when x"0000000000" => results(18) <= x"2";
      when others => results(18) <= a;
    end case;
  end process;

  process (clk, rst_n) begin
    if rst_n = '0' then
      phase <= idle;
      count <= 0;
    elsif rising_edge(clk) then
      case phase is
        when idle => phase <= run when en else idle;
        when run => phase <= finish;
        when others => phase <= idle;
      end case;
      count <= (count + 1) mod 8 after 1 ns;
    end if;
  end process;

  process (clk)
    variable written_first : nibbles(0 to 15);
    variable read_first : nibbles(0 to 15);
  begin
    if rising_edge(clk) then
      results(21) <= read_first(to_integer(unsigned(a)));
      if en = '1' then
        ram(to_integer(unsigned(a))) <= b;
        written_first(to_integer(unsigned(a))) := b;
        read_first(to_integer(unsigned(a))) := b;
      end if;
      results(19) <= ram(to_integer(unsigned(a)));
      results(20) <= written_first(to_integer(unsigned(a)));
      results(22) <= rom(to_integer(unsigned(a(2 downto 0))));
      word(4 * count + 3 downto 4 * count) <= a;
      shifted <= shifted(width - 2 downto 0) & en;
    end if;
  end process;

  results(23) <= a when falling_edge(clk);
  results(24) <= a when rst_n = '0' else b when rising_edge(clk);
end architecture;
