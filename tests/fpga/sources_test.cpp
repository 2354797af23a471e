#include "fpga/flow/gate_level.hpp"
#include "fpga/sources/readable.hpp"
#include "fpga/sources/vhdl_tools.hpp"
#include "support/hdl_sources.hpp"
#include "tests/helpers/helpers.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/bench/verilated_core.hpp"

namespace roundfold {
namespace {

// Each core here maps four bits `a` to four bits `y`.
constexpr const char* every_input = R"(module every_input;
  reg [3:0] a;
  wire [3:0] y;
  core u_core (.a(a), .y(y));
  initial for (int i = 0; i < 16; i++) begin
    #1 a = i;
    #1 $write("%h", y);
  end
endmodule
)";

constexpr const char* inverted = "fedcba9876543210";
constexpr const char* vhdl_context =
    "library ieee; use ieee.std_logic_1164.all, ieee.numeric_std.all;\n";

class Sources : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(iverilog_spec);
    REQUIRE_TOOL(yosys_spec);
  }

  void add(const std::string& name, const std::string& text) {
    sources.files.push_back(sandbox.write(name, text));
  }

  [[nodiscard]] HdlSnapshot gathered() const { return HdlSnapshot(gather(sources)); }

  static std::string outputs_of(const HdlSnapshot& hdl, const std::string& top = "core") {
    const ScratchFolder folder;
    Job job(folder.path());
    job.write("every-input.sv", replace_all(every_input, "core u_", top + " u_"));
    Strings arguments{"-g2012", "-s", "every_input", "-o", "run.vvp", "every-input.sv"};
    append(arguments, hdl.write_to(job.folder()));
    job.run(find_tool(iverilog_spec), {"compile", arguments});
    job.run(find_tool(vvp_spec), {"run", {"-n", "run.vvp"}});
    return job.read("run.out");
  }

  [[nodiscard]] std::string simulated() const {
    return outputs_of(for_simulation(cache, gathered()));
  }

  // What the netlist does.
  [[nodiscard]] std::string synthesized(const std::string& device_name = "ice40-hx8k") const {
    const Device& device = device_named(device_name);
    const TimedSteps steps(cache, std::chrono::minutes(10));
    HdlDesign gates = *gate_level(steps, *synthesize(steps, gathered(), device), device);
    gates.files.erase(gates.files.begin());  // the model of a block RAM
    return outputs_of(HdlSnapshot(gates), gates.top);
  }

  template <typename Failure>
  void expect_no_netlist(const std::string& message,
                         const std::string& device = "ice40-hx8k") const {
    EXPECT_THAT([&] { return synthesized(device); }, ThrowsMessage<Failure>(HasSubstr(message)));
  }

  Sandbox sandbox;
  HdlSources sources{.files = {}, .top = "core"};
  Cache cache{cache_folder()};
};

TEST_F(Sources, OldVerilogIsReadAsItsAuthorsToolsReadIt) {
  add("bench.v", R"(`timescale 1ns/1ps
`include "uvm_macros.svh"
import uvm_pkg::*;
(* keep *) module test; event e; absent u(); core dut();
`ifdef GATES
  `define ALL 4'hf
`else
  `define ALL 15
`endif
  initial begin $dumpvars; fork #5 -> e; join $vendor_task(1); @(e) $finish; end
endmodule
)");
  add("names.v", "function [3:0] byte(input [3:0] int); byte = int ^ `ALL; endfunction\n");
  add("core.v", R"(`include "logic.v"
module core(input [3:0] a, output [3:0] y);
  logic [3:0] test;
  logic_part u(.bit(a), .do(test));
  assign y = test;
  logic_part ref(a, );
  always @* if (a > 15) begin $display("%t %m", $time); $error("no"); $stop; $finish(1); end
endmodule
)");
  add("logic.v", R"(`define SAME(bit) bit
module logic_part(bit, do);
  `include "names.v"
  input [3:0] bit; output [3:0] do;
  reg [3:0] logic [0:1];
  always @* begin : final logic[0] = byte(`SAME(bit)); end
  wire [3:0] process = logic[0];
  assign do = process;
endmodule)");
  EXPECT_EQ(simulated(), inverted);
  EXPECT_EQ(synthesized(), inverted);
  REQUIRE_TOOL(verilator_spec);
  EXPECT_NO_THROW(verilated_code_sha256(for_simulation(cache, gathered())));
}

TEST_F(Sources, SlangReadsWhatYosysCannotAndKeepsParameters) {
  add("core.sv", R"(module core import steps::*; #(parameter logic [3:0] Mask = 0)
    (input logic [3:0] a, output logic [3:0] y);
  logic [3:0] none [2];
  logic [3:0] rom [4];
  initial $readmemh("rom.hex", rom);
  assign none = '{default: '0};
  assign y[2:0] = 3'(Steps[a[2]] ^ rom[a[1:0]] ^ none[a[0]] ^ Mask);
  SB_LUT4 #(.LUT_INIT(16'h5555)) u (.O(y[3]), .I0(a[3]), .I1(1'b0), .I2(1'b0), .I3(1'b0));
endmodule
)");
  add("steps.sv", "package steps; localparam logic [3:0] Steps [2] = '{0, 4}; endpackage");
  sandbox.write("rom.hex", "0 1 2 3");
  sources.parameters = {"Mask=4'h7"};
  EXPECT_EQ(synthesized(), inverted);
}

TEST_F(Sources, APathIntoAnotherModuleIsNotTakenForANewWire) {
  add("core.v", R"(module part(input [3:0] a); wire [3:0] b = ~a; endmodule
module core(input [3:0] a, output [3:0] y); part u(a); assign y = u.b; endmodule)");
  EXPECT_EQ(synthesized(), inverted);
}

TEST_F(Sources, PrimitivesWorkOnlyOnTheirOwnFamily) {
  add("core.v", R"(module core #(parameter ICE = 1) (input [3:0] a, output [3:0] y);
  genvar i;
  for (i = 0; i < 4; i = i + 1)
    if (ICE) SB_LUT4 #(.LUT_INIT(1)) u (.O(y[i]), .I0(a[i]), .I1(1'b0), .I2(1'b0), .I3(1'b0));
    else LUT4 #(.INIT(16'h0001)) u (.Z(y[i]), .A(a[i]), .B(1'b0), .C(1'b0), .D(1'b0));
endmodule)");
  EXPECT_EQ(simulated(), inverted);
  EXPECT_EQ(synthesized(), inverted);
  expect_no_netlist<Unmeasurable>("SB_LUT4, a primitive of iCE40, which ecp5-25k", "ecp5-25k");
  sources.parameters = {"ICE=0"};
  EXPECT_EQ(synthesized("ecp5-25k"), inverted);
  expect_no_netlist<Unmeasurable>("LUT4, a primitive of ECP5");
}

TEST_F(Sources, ABlockRamAndAMultiplierOfEcp5AreSimulated) {
  REQUIRE_TOOL(verilator_spec);
  add("core.v", R"(module core(input clk, write, input [1:0] a, output [3:0] out_data_o);
  wire [3:0] y;
  assign out_data_o = y;
  wire [1:0] word;
  DP16KD #(.INITVAL_00(320'h00002_00003_00001)) ram (
      .CLKA(clk), .CEA(1'b1), .WEA(write), .RSTA(1'b0), .CSA0(1'b0), .CSA1(1'b0), .CSA2(1'b0),
      .ADA0(1'b1), .ADA4(a[0]), .ADA5(a[1]), .DIA1(1'b1), .DOA0(word[0]), .DOA1(word[1]));
  MULT18X18D times_three (.A0(word[0]), .A1(word[1]), .B0(1'b1), .B1(1'b1),
                          .P0(y[0]), .P1(y[1]), .P2(y[2]), .P3(y[3]));
endmodule)");
  const auto core = load_simulator(simulator_library(verilate(cache, gathered(), Tracing::off)));
  std::map<std::string, std::uint8_t*> ports;
  core->visit_signals(
      [](void* found, const SimulatorSignal& signal) {
        (*static_cast<decltype(ports)*>(found))[signal.name] =
            static_cast<std::uint8_t*>(signal.value);
      },
      &ports);
  const auto clock = [&](std::uint8_t address, std::uint8_t write) {
    *ports.at("a") = address;
    *ports.at("write") = write;
    for (const std::uint8_t level : Bytes{0, 1}) {
      *ports.at("clk") = level;
      core->evaluate();
    }
    return *ports.at("out_data_o");
  };
  EXPECT_THAT((Bytes{clock(0, 0), clock(1, 0), clock(2, 0)}), ElementsAre(3, 9, 6));
  clock(1, 1);
  EXPECT_EQ(clock(1, 0), 6);
}

TEST_F(Sources, APrimitiveWithoutAModelIsNamed) {
  REQUIRE_TOOL(verilator_spec);
  add("core.v", "module core(input a, output y);\nALU54B u (.CLK0(a), .R0(y));\nendmodule");
  EXPECT_THAT(
      [&] { return verilate(cache, gathered(), Tracing::off); },
      ThrowsMessage<JobFailure>(AllOf(HasSubstr("core.v:2"), HasSubstr("no model of ALU54B"))));
}

TEST_F(Sources, ALatchIsNamedWithItsLine) {
  add("my core.v",
      "module core(input [3:0] a, output reg [3:0] y);\n\nalways @* if (a[0]) y = a;\nendmodule");
  expect_no_netlist<Unmeasurable>(sandbox.path("my core.v") + ":3: y is a latch");
}

TEST_F(Sources, AMissingTableIsNamed) {
  add("my core.v", R"(module core(input [3:0] a, output [3:0] y);
  reg [3:0] rom [0:15]; initial $readmemh("absent.hex", rom); assign y = rom[a];
endmodule)");
  expect_no_netlist<JobFailure>(sandbox.path("my core.v") + ":2");
  expect_no_netlist<JobFailure>("absent.hex");
}

class VhdlSources : public Sources {
 protected:
  void SetUp() override {
    Sources::SetUp();
    REQUIRE_TOOL(ghdl_spec);
  }

  void add_core(const std::string& architecture) {
    add("my core.vhdl", vhdl_context + std::string(R"(entity core is port (
  a : in std_logic_vector(3 downto 0); y : out std_logic_vector(3 downto 0)); end;
architecture rtl of core is )") +
                            architecture);
  }

  template <typename Failure>
  void expect_no_conversion(const std::string& message) const {
    EXPECT_THAT([&] { return simulated(); }, ThrowsMessage<Failure>(HasSubstr(message)));
  }
};

TEST_F(VhdlSources, TheTrapsOfGhdlsOwnVerilogAreAvoided) {
  add_core(R"(signal wire, force : std_logic_vector(3 downto 0);
begin
  u : entity work.part(same) port map (a, wire);
  v : entity work.part(flipped) port map (wire, force);
  with force select y <= x"a" when x"0" | x"f", x"b" when x"1", force when others;
end;)");
  add("part.vhd", vhdl_context + std::string(R"(library unisim; use unisim.vcomponents.all;
entity part is port (input : in std_logic_vector(3 downto 0); output : out std_logic_vector(3 downto 0));
end part;
architecture same of part is begin output <= input; end;
architecture flipped of part is begin output <= not input; end;)"));
  EXPECT_EQ(simulated(), "aedcba98765432ba");
  EXPECT_EQ(synthesized(), "aedcba98765432ba");
}

TEST_F(VhdlSources, VerilogMayInstantiateAnEntityWithGenerics) {
  add("core.v", R"(module core(input [3:0] a, output [3:0] y);
  wire [3:0] b;
  Part #(.mask(4'h3), .FLIP(0)) u (.d(a), .Q(b));
  part #(4'b0011, 1) v (b, y);
endmodule)");
  add("part.vhd", vhdl_context + std::string(R"(entity PART is
  generic (MASK : unsigned(3 downto 0); Flip : boolean := false);
  port (D : in unsigned(MASK'range); Q : out unsigned(MASK'range)); end;
architecture rtl of part is begin Q <= not (D xor MASK) when Flip else D xor MASK; end;)"));
  EXPECT_EQ(simulated(), inverted);
}

// The conversion is itself compared with GHDL's simulation.
TEST_F(VhdlSources, EveryKindOfGateIsConverted) {
  sources = {.files = {data_folder() / "tests/fpga/sources/gates.vhd"}, .top = "gates"};
  const SynthesisSources converted = for_synthesis(cache, gathered());
  EXPECT_THAT(converted.vhdl_latches, ElementsAre());
  EXPECT_THAT(converted.hdl.files, ElementsAre("gates_from_vhdl.sv"));
}

TEST_F(VhdlSources, IntegersAndEnumerationsStartAtTheirLeftmostValues) {
  add("core.v", "module core(input [3:0] a, output [3:0] y); part u(a[3], y); endmodule");
  add("part.vhd", vhdl_context + std::string(R"(
entity part is port (clk : in std_logic; y : out natural range 0 to 15); end;
architecture rtl of part is
  type phases is (first, second); signal phase : phases; signal n : integer range 9 downto 0;
begin
  process (clk) begin
    if rising_edge(clk) and n > 1 then n <= n - 2; phase <= second; end if;
  end process;
  y <= n when phase = first else n + 1;
end;)"));
  EXPECT_EQ(simulated(), "9999999988888888");
}

TEST_F(VhdlSources, ALatchIsNamedWithItsLine) {
  add_core("begin process (a) begin\n if a(0) = '1' then y <= a; end if; end process; end;");
  expect_no_netlist<Unmeasurable>(sandbox.path("my core.vhdl") + ":5: y is a latch");
}

TEST_F(VhdlSources, ALatchThatGhdlDropsInSilenceIsNamed) {
  add_core(
      "signal held : unsigned(3 downto 0); begin\n held <= unsigned(a) when a(0) = '1';\n"
      "y <= a when a(1) = '1' else std_logic_vector(held); end;");
  expect_no_conversion<InputError>(sandbox.path("my core.vhdl") + ":5: held is a latch");
}

TEST_F(VhdlSources, AFaultOfTheSourcesIsTheirs) {
  add_core("begin\n y <= b; end;");
  expect_no_conversion<InputError>(sandbox.path("my core.vhdl") + ":5:");
  sources.top = "other";
  expect_no_conversion<InputError>("no module or entity named other");
}

TEST_F(VhdlSources, AFaultyConversionIsNeitherMeasuredNorBlamedOnTheCore) {
  add_core("begin y <= a xor x\"5\"; end;");
  const std::string ghdl =
      sandbox.write("ghdl", "#!/bin/sh\nghdl \"$@\" | sed 's/: $xor$/: $or/'\n");
  fs::permissions(ghdl, fs::perms::owner_all);
  const Outcome outcome = run_roundfold({"synth", "threefish-256", "--device", "ice40-hx8k",
                                         "--top", "core", "--rtl", sources.files[0]},
                                        {{"ROUNDFOLD_GHDL", ghdl}});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("the core was not judged"), HasSubstr("y differs")));
}

}  // namespace
}  // namespace roundfold
