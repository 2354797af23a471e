// HPC's key expansion. R7 is the index into the table.
#include <algorithm>
#include <bit>

#include "sw/generators/mcs51/hpc.hpp"
#include "sw/generators/mcs51/hpc_coder.hpp"
#include "sw/generators/mcs51/shifts.hpp"

namespace roundfold::generators::mcs51 {
namespace {

using enum Operation;

constexpr std::uint64_t hpc_e = 2718281828459045235U;
constexpr std::uint64_t hpc_rho = 14142135623730950488U;
constexpr int sub_cipher = 3;
constexpr int passes = 3;
constexpr std::size_t registers = 8;
constexpr CountRange by_data{0, 31};

void point_at_present_word(Listing& out) {
  out.op("mov a, r7");
  point_at(out, Array::table);
}

void repeat_for_each_word(Listing& out, const std::string& label) {
  out.op("inc r7");
  out.op("mov a, r7");
  jump_unless_zero(out, label);
}

// The key's length in bytes is in R2.
void fill(Listing& out) {
  const Words homes = words_at("work", 3);
  Words k = homes;
  // e times the length in bits, by one addition more than the length in bytes.
  combine(out, copy, k[1], constant_word(-8 * hpc_e));
  out.op("inc r2");
  out.label("times_length");
  combine_in_place(out, add, k[1], constant_word(8 * hpc_e));
  out.op("djnz r2, times_length");
  combine(out, copy, k[2], constant_word(std::rotl(hpc_rho, sub_cipher)));
  combine(out, copy, k[0], constant_word(hpc_pi + sub_cipher));
  out.op("mov r7, #0");
  out.label("fill");
  point_at_present_word(out);
  store_in_table(out, k[0]);
  rotate(out, k[0], -23, {.after = {k[1]}});
  combine(out, add, k[0], k[2]);
  std::ranges::rotate(k, k.begin() + 1);
  move_home(out, k, homes);
  repeat_for_each_word(out, "fill");
}

void load_registers(Listing& out) {
  out.op("mov r1, #work");
  out.op("mov r7, #{}", 256 - registers);
  out.label("load_word");
  point_at_present_word(out);
  out.op("mov r2, #8");
  out.label("load_byte");
  out.op("movx a, @dptr");
  write(out, "@r1+");
  out.op("inc dph");
  out.op("djnz r2, load_byte");
  repeat_for_each_word(out, "load_word");
}

// The pass number, in R6, is no secret.
void shift_right_by_pass(Listing& out, const Word& word) {
  out.op("mov a, r6");
  out.op("jz shifted");
  out.op("mov r2, a");
  out.label("shift");
  out.op("clr c");
  for (std::size_t i = word.size(); i-- > 0;) {
    read(out, "mov", word[i]);
    out.op("rrc a");
    write(out, word[i]);
  }
  out.op("djnz r2, shift");
  out.label("shifted");
}

void stir_step(Listing& out, InlineCoder& coder, HpcSchedule schedule) {
  const Words homes = words_at("work", registers);
  Words s = homes;
  enum { a, b, c, d, e, f, g, h };
  Word u = word_at("work", 8 * registers);

  out.op("mov a, r7");
  coder.combine_element(copy, u, Array::table);
  if (schedule == HpcSchedule::of_1999) coder.combine(add, s[c], u);
  out.op("mov a, r7");
  out.op("add a, #83");
  coder.combine_element(exclusive_or, u, Array::table);
  read(out, "mov", s[a][0]);
  coder.combine_element(add, u, Array::table);
  coder.combine(exclusive_or, s[a], u);

  coder.combine(add, s[b], s[a]);
  coder.combine(exclusive_or, s[d], s[c]);
  coder.combine(subtract, s[f], s[e]);
  coder.combine(exclusive_or, s[h], s[g]);
  coder.combine(add, s[d], s[a], -13);
  coder.combine(exclusive_or, s[e], s[b], 11);
  read(out, "mov", s[b][0]);
  out.op("anl a, #{}", by_data.most);
  out.op("add a, #{}", HpcCoder::count_bias);
  coder.combine_shifted_by_a(exclusive_or, s[f], s[d], by_data);
  coder.combine(add, s[g], s[c], -17);
  sum(out, u, s[d], s[e]);
  coder.combine(inclusive_or, s[h], u);
  coder.combine(subtract, s[c], s[f]);

  Word g_with_index = s[g];
  g_with_index[0] = "r2";
  read(out, "mov", s[g][0]);
  out.op("xrl a, r7");
  write(out, "r2");
  coder.combine(subtract, s[a], g_with_index);
  sum(out, u, s[f], constant_word(hpc_pi));
  coder.combine(exclusive_or, s[b], u);
  coder.combine(copy, u, s[h]);
  shift_right_by_pass(out, u);
  coder.combine(add, s[c], u);
  coder.combine(exclusive_or, s[c], s[b]);
  coder.combine(subtract, s[e], s[d]);
  coder.combine(exclusive_or, s[g], s[f]);
  coder.combine(add, s[a], s[h]);

  sum(out, u, s[c], s[g]);
  point_at_present_word(out);
  store_in_table(out, u);
  move_home(out, s, homes);
}

// Byte n of the key goes to byte n mod 8 of word n / 8. R7 starts at 0.
void absorb_key(Listing& out) {
  out.label("absorb");
  out.op("mov a, r7");
  out.op("xrl a, r3");
  out.op("jz absorbed");
  out.op("mov a, r7");
  out.op("add a, r4");
  out.op("mov dpl, a");
  out.op("clr a");
  out.op("addc a, r5");
  out.op("mov dph, a");
  out.op("mov b, r6");
  out.op("lcall __gptrget");
  out.op("mov r2, a");
  out.op("mov a, r7");
  out.op("mov b, #8");
  out.op("div ab");
  point_at(out, Array::table);
  out.op("add a, b");
  out.op("mov dph, a");
  out.op("movx a, @dptr");
  out.op("xrl a, r2");
  out.op("movx @dptr, a");
  out.op("inc r7");
  out.op("sjmp absorb");
  out.label("absorbed");
}

}  // namespace

Listing hpc_key_expansion(HpcSchedule schedule) {
  Listing out;
  InlineCoder coder(out);
  entry_point(out, "_rf51_hpc128_set_key");
  out.comment("The key's address goes to R4 to R6, and its length, from the stack, to R2 and R3.");
  combine_in_place(out, copy, {"r4", "r5", "r6"}, {"dpl", "dph", "b"});
  out.op("mov r0, sp");
  out.op("dec r0");
  out.op("dec r0");
  combine_in_place(out, copy, {"r2", "r3"}, {"@r0", "@r0"});
  coder.begin(registers + 1, by_data);
  fill(out);
  absorb_key(out);

  load_registers(out);
  out.op("mov r6, #0");
  out.label("stir");
  stir_step(out, coder, schedule);
  repeat_for_each_word(out, "stir");
  out.op("inc r6");
  out.op("mov a, r6");
  out.op("xrl a, #{}", passes);
  jump_unless_zero(out, "stir");
  out.op("ret");
  coder.end();
  return out;
}

}  // namespace roundfold::generators::mcs51
