#include "sw/generators/mcs51/hpc_coder.hpp"

#include <algorithm>
#include <array>

#include "sw/generators/mcs51/shifts.hpp"

namespace roundfold::generators::mcs51 {
namespace {

constexpr int product_bytes = 9;

void step_through(Listing& out, Array array, const ByteStep& step) {
  for (std::size_t i = 0; i < 8; ++i) {
    if (i > 0) out.op("inc {}", array == Array::table ? "dph" : "dptr");
    step(i);
  }
}

void combine_from(Listing& out, Operation operation, const Word& target, Array array) {
  point_at(out, array);
  step_through(out, array, [&](std::size_t i) {
    out.op("movx a, @dptr");
    absorb(out, operation, target[i], i == 0);
  });
}

const char* verb_of(Operation operation) {
  constexpr std::array verbs{"Copy", "Add", "Subtract", "Xor", "Or"};
  return verbs.at(static_cast<std::size_t>(operation));
}

}  // namespace

void point_at(Listing& out, Array array) {
  if (array == Array::spice) {
    out.op("swap a");
    out.op("rr a");
  }
  const std::string& base = array == Array::table ? hpc_table : hpc_spice;
  out.op("add a, #<{}", base);
  out.op("mov dpl, a");
  out.op("clr a");
  out.op("addc a, #>{}", base);
  out.op("mov dph, a");
}

void store_in_table(Listing& out, const Word& word) {
  step_through(out, Array::table, [&](std::size_t i) {
    read(out, "mov", word[i]);
    out.op("movx @dptr, a");
  });
}

Word HpcCoder::product() { return word_at("product", 0, product_bytes); }

void HpcCoder::begin(std::size_t words, CountRange range) {
  const std::size_t below = whole_bytes(range.most);
  const std::size_t above = std::max(-whole_bytes(range.least) - 1, 0);
  reserve(out_, "work", Space::overlay, 8 * words + below + product_bytes + above);
  out_.line("product = work+{}", 8 * words + below);
  out_.op("clr a");
  for (const Operand& byte : word_at("work", 8 * words, below)) write(out_, byte);
  for (const Operand& byte : word_at("product", product_bytes, above)) write(out_, byte);
}

void HpcCoder::end() {
  out_.blank();
  out_.label("powers_of_2");
  out_.op(".db 1, 2, 4, 8, 16, 32, 64, 128");
}

void HpcCoder::split_count(Listing& out, int first) {
  out.op("mov r2, a");
  out.op("rl a");
  out.op("swap a");
  out.op("anl a, #15");
  out.op("cpl a");
  out.op("add a, #product+{}", whole_bytes(count_bias) + 1 + first);
  out.op("mov r1, a");
  out.op("mov a, r2");
  out.op("anl a, #7");
  out.op("mov dptr, #powers_of_2");
  out.op("movc a, @a+dptr");
  out.op("mov r2, a");
}

// Only the zeros below the product are ever read: see `combine_shifted_by_a`.
void InlineCoder::begin(std::size_t words, CountRange range) {
  HpcCoder::begin(words, {0, range.most});
  prepare_nibble_cell(out());
}

void InlineCoder::combine(Operation operation, Word& target, const Word& source, int bits) {
  combine_shifted(out(), operation, target, source, bits, product());
}

void InlineCoder::combine_element(Operation operation, Word& target, Array array) {
  combine_from(out(), operation, target, array);
}

// Leaves out the bytes that are zero for every count. The counts of a right shift must all have the
// same whole bytes.
void InlineCoder::combine_shifted_by_a(Operation operation, Word& target, const Word& source,
                                       CountRange range) {
  const int fewest = whole_bytes(range.least);
  const int most = whole_bytes(range.most);
  const int low = std::max(fewest, 0);
  const int high = std::min(8 + most, 7);
  split_count(out(), low);
  multiply(out(), product(), source, std::max(low - most - 1, 0), std::min(high - fewest, 7));
  Word shifted(8, zero);
  std::fill(shifted.begin() + low, shifted.begin() + high, "@r1+");
  shifted[high] = "@r1";
  mcs51::combine(out(), operation, target, shifted);
}

void CallingCoder::call(const std::string& purpose,
                        const std::function<void(Listing&)>& write_body) {
  const auto [entry, is_new] = numbers_.emplace(purpose, numbers_.size());
  out().op("lcall subroutine_{}", entry->second);
  if (!is_new) return;
  subroutines_.blank();
  subroutines_.comment("{}", purpose);
  subroutines_.label("subroutine_{}", entry->second);
  write_body(subroutines_);
  subroutines_.op("ret");
}

void CallingCoder::multiply_into_product(const Word& source) {
  out().op("mov r0, #{}", source.front());
  call("Multiply the word at R0 by R2",
       [](Listing& body) { multiply(body, product(), word_behind("r0"), 0, 7); });
}

void CallingCoder::combine_behind_r1(Operation operation, const Word& target) {
  call(fmt::format("{} the word at R1 into {}", verb_of(operation), target.front()),
       [&](Listing& body) { combine_in_place(body, operation, target, word_behind("r1")); });
}

void CallingCoder::combine(Operation operation, Word& target, const Word& source, int bits) {
  if (source.front().starts_with('#')) return combine_in_place(out(), operation, target, source);
  if (bits == 0) {
    out().op("mov r1, #{}", source.front());
  } else {
    out().op("mov r2, #{}", 1 << (bits & 7));
    multiply_into_product(source);
    out().op("mov r1, #product{:+}", -whole_bytes(bits));
  }
  combine_behind_r1(operation, target);
}

void CallingCoder::combine_element(Operation operation, Word& target, Array array) {
  call(fmt::format("Fetch word A of the {}, and point R1 at it",
                   array == Array::table ? "table" : "spice"),
       [&](Listing& body) {
         combine_from(body, Operation::copy, product(), array);
         body.op("mov r1, #product");
       });
  combine_behind_r1(operation, target);
}

void CallingCoder::combine_shifted_by_a(Operation operation, Word& target, const Word& source,
                                        CountRange /*range*/) {
  call("Split the count in A", [](Listing& body) { split_count(body, 0); });
  multiply_into_product(source);
  combine_behind_r1(operation, target);
}

void CallingCoder::end() {
  out().append(subroutines_);
  HpcCoder::end();
}

}  // namespace roundfold::generators::mcs51
