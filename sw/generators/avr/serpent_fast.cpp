// Serpent as a loop of eight rounds, with the block in registers.
//
// A word fills one of six quads of registers, in whatever order its rotations have left the bytes.
// The quads' pairs are aligned, so MOVW copies a word in two cycles.
#include <algorithm>
#include <array>
#include <bit>
#include <set>

#include "sw/generators/avr/serpent.hpp"
#include "sw/generators/avr/serpent_circuits.hpp"
#include "sw/generators/avr/two_address.hpp"
#include "sw/generators/avr/words.hpp"

namespace roundfold::generators::avr {
namespace {

constexpr Register first_quad = 2;
constexpr Register times_8 = 26;
constexpr Register times_32 = 27;
constexpr Register passes_left = 28;
constexpr Register scratch_register = 29;
constexpr int subkeys_bytes = 33 * 16;

using Mask = std::array<std::uint32_t, 4>;

Mask complements(unsigned flips) {
  Mask mask{};
  for (std::size_t i = 0; i < 4; ++i) mask[i] = (flips >> i & 1) != 0 ? ~0U : 0;
  return mask;
}

Mask transformed(const Mask& x) {
  const std::uint32_t a = std::rotl(x[0], 13);
  const std::uint32_t c = std::rotl(x[2], 3);
  const std::uint32_t b = std::rotl(x[1] ^ a ^ c, 1);
  const std::uint32_t d = std::rotl(x[3] ^ c ^ a << 3, 7);
  return {std::rotl(a ^ b ^ d, 5), b, std::rotl(c ^ d ^ b << 7, 22), d};
}

// A column at a time, as key setup reads it.
void write_mask(Listing& out, const Mask& first, const Mask& second = {}) {
  for (int shift = 0; shift < 32; shift += 8) {
    const auto byte = [&](std::size_t i) { return (first[i] ^ second[i]) >> shift & 0xFF; };
    out.op(".byte {:#04x}, {:#04x}, {:#04x}, {:#04x}", byte(0), byte(1), byte(2), byte(3));
  }
}

// A subkey makes up for the complements that the S-box before it left out, which have since been
// through the linear transform, and brings in those that the next S-box wants.
std::string subkey_masks() {
  const auto wanted_by = [](std::size_t round) {
    return complements(serpent_circuits(round % 8).forward.input_flips);
  };
  const auto left_by = [](std::size_t round) {
    return complements(serpent_circuits(round % 8).inverse.input_flips);
  };
  Listing out;
  out.blank();
  out.line("table subkey_masks");
  write_mask(out, wanted_by(0));
  for (std::size_t round = 1; round <= 8; ++round) {
    write_mask(out, transformed(left_by(round - 1)), wanted_by(round));
  }
  write_mask(out, left_by(31));
  return out.text();
}

Register quad_of(const Word& word) { return std::ranges::min(word); }

class Writer {
 public:
  explicit Writer(Direction direction) : encrypts_(direction == Direction::encrypt) {
    for (std::size_t i = 0; i < most_slots; ++i) free_.insert(first_quad + 4 * static_cast<int>(i));
    for (Word& word : x_) word = consecutive(take_quad(), 4);
  }

  std::string write() {
    out_.blank();
    out_.line("public rf_serpent_{}", encrypts_ ? "encrypt" : "decrypt");
    out_.op("save CALL_SAVED, r23, r22");
    out_.op("movw Z_PAIR, r22");
    for (const Register byte : all_bytes()) out_.op("ld r{}, Z+", byte);
    out_.op("movw Z_PAIR, r24");
    if (!encrypts_) out_.op("add_constant Z_PAIR, {}", subkeys_bytes);
    out_.op("ldi r{}, 8", times_8);
    out_.op("ldi r{}, 32", times_32);
    if (!encrypts_) xor_subkey();
    write_loop();
    if (encrypts_) xor_subkey();
    out_.op("restore ZH, ZL");
    for (const Register byte : all_bytes()) out_.op("st Z+, r{}", byte);
    out_.op("clr r1");
    out_.op("restore CALL_SAVED");
    out_.op("ret");
    return out_.text();
  }

 private:
  [[nodiscard]] Word all_bytes() const {
    Word bytes;
    for (const Word& word : x_) bytes.insert(bytes.end(), word.begin(), word.end());
    return bytes;
  }

  Register take_quad() { return free_.extract(free_.begin()).value(); }

  void xor_subkey() {
    Word bytes = all_bytes();
    if (!encrypts_) std::ranges::reverse(bytes);
    for (const Register byte : bytes) {
      out_.op("ld r0, {}", encrypts_ ? "Z+" : "-Z");
      out_.op("eor r{}, r0", byte);
    }
  }

  void substitute(const sboxes::Circuit& circuit) {
    const SlotProgram program = two_address_program(circuit);
    std::vector<Word> slots(x_.begin(), x_.end());
    while (!free_.empty()) slots.push_back(consecutive(take_quad(), 4));
    for (const auto& [mnemonic, target, source] : program.instructions) {
      if (mnemonic == "mov") {
        slots[target] = copy(slots[source], quad_of(slots[target]));
        continue;
      }
      for (std::size_t i = 0; i < 4; ++i) {
        out_.op("{} r{}, r{}", mnemonic, slots[target][i], slots[source][i]);
      }
    }
    for (const Word& slot : slots) free_.insert(quad_of(slot));
    for (std::size_t i = 0; i < 4; ++i) {
      x_[i] = slots[program.outputs[i]];
      free_.erase(quad_of(x_[i]));
    }
  }

  Word copy(Word word, Register quad) {
    const Register source = quad_of(word);
    for (const int pair : {0, 2}) out_.op("movw r{}, r{}", quad + pair, source + pair);
    for (Register& byte : word) byte += quad - source;
    return word;
  }

  // By 3 or 5 bits and whole bytes. The word moves to another quad.
  void rotate_by_multiplying(Word& word, int bits) {
    const Register factor = bits % 8 == 3 ? times_8 : times_32;
    const Word result = consecutive(take_quad(), 4);
    for (const std::size_t i : {0, 2}) {
      out_.op("mul r{}, r{}", word[i], factor);
      out_.op("movw r{}, r0", result[i]);
    }
    for (const std::size_t i : {1, 3}) {
      out_.op("mul r{}, r{}", word[i], factor);
      out_.op("or r{}, r0", result[i]);
      out_.op("or r{}, r1", result[(i + 1) % 4]);
    }
    free_.insert(quad_of(word));
    word = turned(result, bits / 8);
  }

  // A shift is a rotation less its low bits. Both of Serpent's follow a rotation, and the two add
  // up to whole bytes, so the word from before that rotation serves as it is.
  void xor_shifted(const Word& target, const Word& unrotated, int rotation, int shift) {
    Word source = turned(unrotated, (rotation + shift) / 8);
    out_.op("mov r{}, r{}", scratch_register, source[0]);
    out_.op("andi r{}, {:#x}", scratch_register, 0xFF << shift & 0xFF);
    scratch_->is_zero = false;
    source[0] = scratch_register;
    xor_into(out_, target, source);
  }

  void xor_words(std::size_t target, std::initializer_list<std::size_t> sources) {
    for (const std::size_t source : sources) xor_into(out_, x_[target], x_[source]);
  }

  void transform() {
    xor_shifted(x_[3], x_[0], 13, 3);
    rotate_by_multiplying(x_[0], 13);
    rotate_by_multiplying(x_[2], 3);
    xor_words(1, {0, 2});
    xor_words(3, {2});
    xor_shifted(x_[2], x_[1], 1, 7);
    rotate_left(out_, x_[1], 1, scratch_);
    rotate_left(out_, x_[3], 7, scratch_);
    xor_words(0, {1, 3});
    xor_words(2, {3});
    rotate_by_multiplying(x_[0], 5);
    rotate_left(out_, x_[2], 22, scratch_);
  }

  void undo_transform() {
    rotate_left(out_, x_[2], -22, scratch_);
    rotate_by_multiplying(x_[0], 32 - 5);
    xor_words(2, {3});
    xor_words(0, {1, 3});
    rotate_left(out_, x_[3], -7, scratch_);
    rotate_left(out_, x_[1], -1, scratch_);
    xor_shifted(x_[2], x_[1], 1, 7);
    xor_words(3, {2});
    xor_words(1, {0, 2});
    rotate_by_multiplying(x_[2], 32 - 3);
    rotate_by_multiplying(x_[0], 32 - 13);
    xor_shifted(x_[3], x_[0], 13, 3);
  }

  void write_transform() {
    out_.comment("linear transform");
    encrypts_ ? transform() : undo_transform();
  }

  // The last round has no transform, so the exit is just before a pass's last.
  void write_loop() {
    const Word bytes_at_start = all_bytes();
    out_.op("ldi r{}, 4", passes_left);
    out_.label("1");
    for (std::size_t round = 0; round < 8; ++round) {
      if (round > 0) write_transform();
      const std::size_t sbox = encrypts_ ? round : 7 - round;
      out_.comment("subkey and S-box {}", sbox);
      if (encrypts_) xor_subkey();
      substitute(encrypts_ ? serpent_circuits(sbox).forward : serpent_circuits(sbox).inverse);
      if (!encrypts_) xor_subkey();
    }
    const auto x_at_exit = x_;
    out_.op("dec r{}", passes_left);
    out_.op("brne 2f");
    out_.op("rjmp 3f");
    out_.label("2");
    write_transform();
    move_all(out_, all_bytes(), bytes_at_start, scratch_register);
    out_.op("rjmp 1b");
    out_.label("3");
    x_ = x_at_exit;
  }

  bool encrypts_;
  std::array<Word, 4> x_;
  std::set<Register> free_;
  std::optional<Scratch> scratch_ = Scratch{scratch_register};
  Listing out_;
};

}  // namespace

std::string serpent_fast() {
  return subkey_masks() + Writer(Direction::encrypt).write() + Writer(Direction::decrypt).write();
}

}  // namespace roundfold::generators::avr
