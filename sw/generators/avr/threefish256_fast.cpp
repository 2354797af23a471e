// Threefish-256 with the whole block in registers. Each subkey has code of its own, and the four
// rounds between two are one of two subroutines.
//
// A window's exchange needs Z at the stack, and a byte that has its subkey already. So the low byte
// of each key word is kept on the stack too: word 3 gets its first byte from there, and the rest
// once Z has moved on to the context.
#include <ranges>
#include <utility>

#include "sw/generators/avr/register_block.hpp"
#include "sw/generators/avr/threefish.hpp"

namespace roundfold::generators::avr {
namespace {

constexpr ContextLayout layout{4};
constexpr int bytes = word_bytes;
constexpr int key_words = 5;

// Below a window's spilled bytes are the context's address, the block's, and the key's low bytes.
constexpr int context_depth = RegisterBlock::spilled_bytes;
constexpr int block_depth = context_depth + 2;
constexpr int low_bytes_depth = block_depth + 2;

// The caller's r8 to r15 wait in word 1 of the block, which spares the stack.
constexpr const char* pushed_registers = "2, 3, 4, 5, 6, 7, 16, 17, 28, 29";
constexpr Register first_parked = 8;

// A copy in line saves a call. So many fit encryption into 8 KiB.
constexpr std::size_t copies_in_line = 3;

// Half of the code comes before it.
constexpr std::size_t middle_subkey = 7;

constexpr Addend block_word(int word) { return {bytes * word}; }

class Writer {
 public:
  Writer(const ThreefishConstants& constants, Direction direction)
      : constants_(constants), direction_(direction), encrypts_(direction == Direction::encrypt) {}

  std::string write() {
    begin_function(out_, direction_, pushed_registers);
    out_.op("movw Z_PAIR, r22");
    block_.load_word(1);
    for (int i = 0; i < bytes; ++i) out_.op("std Z + {}, r{}", bytes + i, first_parked + i);
    encrypts_ ? start_encryption() : start_decryption();

    for (std::size_t done = 1; done < last_subkey; ++done) {
      run_four_rounds(done - 1);
      add_subkey(encrypts_ ? done : last_subkey - done);
      if (done == middle_subkey) write_subroutines();
    }
    run_four_rounds(last_subkey - 1);
    finish(encrypts_ ? last_subkey : 0);
    end_function(out_, pushed_registers);
    return out_.text();
  }

 private:
  void mix(std::size_t round, std::size_t first) { block_.mix(mix_of(constants_, round, first)); }

  void mix_rounds(std::initializer_list<std::size_t> rounds) {
    for (const std::size_t round : rounds) {
      mix(round, 0);
      mix(round, 2);
    }
  }

  void borrow_scratch(std::size_t idle_word) {
    block_.scratch = Scratch{block_.words[idle_word].front()};
    out_.op("push r{}", block_.take_scratch());
  }

  // In encryption, the last MIX is left to the window.
  void write_first_half() {
    if (!encrypts_) return mix_rounds({7, 6, 5, 4});
    mix_rounds({0, 1, 2});
    mix(3, 0);
  }

  void write_second_half() {
    if (encrypts_) {
      mix_rounds({4});
      mix(5, 0);
      borrow_scratch(3);  // only here does that save more cycles than it takes
      mix(5, 2);
      mix(6, 0);
      block_.close_window();
      mix(6, 2);
      mix_rounds({7});
    } else {
      mix_rounds({3, 2, 1, 0});
    }
    // The constants of 2008 leave bytes in other registers.
    if (block_.words == home_) return;
    borrow_scratch(0);
    for (const std::size_t word : {1, 3}) {
      move_all(out_, block_.words[word], home_[word], block_.take_scratch());
    }
    block_.close_window();
    block_.words = home_;
  }

  // Ends with a window open.
  void run_four_rounds(std::size_t turn) {
    const std::size_t half = turn % 2;
    Listing before = std::exchange(out_, {});
    half == 0 ? write_first_half() : write_second_half();
    halves_[half] = std::exchange(out_, std::move(before));

    const bool is_in_line = encrypts_ && half == 0 && turn / 2 < copies_in_line;
    is_in_line ? out_.append(halves_[half]) : out_.op("rcall .L{}_half_{}", label(), half);
    block_.open_window();
    if (encrypts_ && half == 0) mix(3, 2);
  }

  // In the middle, where RCALL reaches them from both ends.
  void write_subroutines() {
    out_.op("rjmp 1f");
    for (std::size_t half = 0; half < halves_.size(); ++half) {
      out_.label(".L{}_half_{}", label(), half);
      out_.append(halves_[half]);
      out_.op("ret");
    }
    out_.label("1");
  }

  [[nodiscard]] std::string_view label() const { return encrypts_ ? "encrypt" : "decrypt"; }

  // Adds the first byte to word 3, makes the exchange, and adds the others from the address at
  // `depth`.
  void add_to_word_3(std::size_t subkey, int depth, Addend addend) {
    const bool number_is_a_carry = subkey == 1;
    if (number_is_a_carry) {
      out_.op("sec");
    } else {
      apply_number(out_, direction_, block_.words[3], subkey, block_.take_scratch());
    }
    const Register low_byte = block_.words[3].front();
    const int key_word = static_cast<int>(subkey + 3) % key_words;
    out_.op("get_stack_pointer Z_PAIR");
    out_.op("ldd r{}, Z + {}", block_.take_scratch(), low_bytes_depth + key_words - key_word);
    out_.op("{} r{}, r{}", sum_step(direction_, number_is_a_carry ? 1 : 0), low_byte,
            block_.take_scratch());
    block_.exchange(low_byte);
    follow_pointer(out_, depth, block_.take_scratch());
    block_.add_bytes(3, addend, 1);
  }

  void add_subkey_words(std::size_t subkey, std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words) {
      for (const int offset : layout.addends({subkey, word})) block_.add_bytes(word, {offset});
    }
  }

  void add_subkey(std::size_t subkey) {
    out_.comment("subkey {}", subkey);
    add_to_word_3(subkey, context_depth, {layout.key(subkey + 3)});
    add_subkey_words(subkey, {1, 2});
    block_.add_to_spilled_word({layout.key(subkey)});
    block_.close_window();
  }

  // Addition commutes. So most registers take the key, whose parity then needs no loads of its own,
  // and the first window adds the block.
  void start_encryption() {
    out_.op("ldd r{}, Z + {}", block_.words[3].front(), 3 * bytes);
    out_.op("movw Z_PAIR, r24");
    add_tweak_to_word_1_and_make_parity();
    block_.scratch = Scratch{block_.words[0][RegisterBlock::first_spilled]};
    load_key_bytes(0);
    out_.op("save r23, r22, r25, r24");
    for (std::size_t byte = 1; byte < word_bytes; ++byte) load_key_bytes(byte);
    block_.add_bytes(2, {layout.tweak(1)});

    add_to_word_3(0, block_depth, block_word(3));
    block_.add_bytes(2, block_word(2));
    block_.add_to_spilled_word(block_word(0));
    block_.close_window();
  }

  void add_tweak_to_word_1_and_make_parity() {
    for (std::size_t i = 0; i < word_bytes; ++i) {
      out_.op("ldd XL, Z + {}", layout.tweak(0) + i);
      out_.op("{} r{}, XL", sum_step(direction_, i), block_.words[1][i]);
      out_.op("ldd XH, Z + {}", layout.tweak(1) + i);
      out_.op("eor XL, XH");
      out_.op("std Z + {}, XL", layout.tweak(2) + i);
    }
  }

  // A byte that is not to stay in a register passes through one that is loaded last. Byte 6 of the
  // spilled word has another, since it waits there to be pushed after byte 7.
  [[nodiscard]] Register register_for_key(std::size_t word, std::size_t byte) const {
    const bool holds_the_block = word == 1 || (word == 3 && byte == 0);
    if (!holds_the_block && !block_.is_spilled(word, byte)) return block_.words[word][byte];
    return block_.words[word == 0 && byte == 6 ? 3 : 2].back();
  }

  // One byte of each key word, and of their parity.
  void load_key_bytes(std::size_t byte) {
    const Register parity = block_.take_scratch();
    out_.op("ldi r{}, {}", parity, constants_.parity >> (8 * byte) & 0xFF);
    for (std::size_t word = 0; word < layout.words; ++word) {
      const Register key = register_for_key(word, byte);
      out_.op("ldd r{}, Z + {}", key, layout.key(word) + byte);
      out_.op("eor r{}, r{}", parity, key);
      if (word == 1) out_.op("{} r{}, r{}", sum_step(direction_, byte), block_.words[1][byte], key);
      if (byte == 0 || (word == 0 && byte == 5)) out_.op("push r{}", key);
      if (word == 0 && byte == 7) out_.op("save r{}, r{}", key, register_for_key(0, 6));
    }
    out_.op("std Z + {}, r{}", layout.key(layout.words) + byte, parity);
    if (byte == 0) out_.op("push r{}", parity);
  }

  void start_decryption() {
    Pointer pointer;
    out_.op("movw Z_PAIR, r24");
    make_key_parity(out_, constants_, layout, pointer);
    make_tweak_parity(out_, layout, pointer);
    out_.op("movw Z_PAIR, r24");
    for (int word = 0; word < key_words; ++word) {
      out_.op("ldd r16, Z + {}", layout.key(word));
      out_.op("push r16");
    }
    out_.op("save r23, r22, r25, r24");
    out_.op("movw Z_PAIR, r22");
    for (const std::size_t word : {0, 2, 3}) block_.load_word(word);
    add_subkey(last_subkey);
  }

  // Storing two words frees more registers than an exchange would.
  void finish(std::size_t subkey) {
    out_.comment("subkey {}", subkey);
    fetch_pointer(out_, context_depth, block_.take_scratch());
    add_subkey_words(subkey, {1, 2, 3});
    apply_number(out_, direction_, block_.words[3], subkey, block_.take_scratch());
    fetch_pointer(out_, block_depth, block_.take_scratch());
    block_.store_word(2);
    block_.store_word(3);

    Word& word = block_.words[0];
    for (const std::size_t byte : RegisterBlock::spill_order | std::views::reverse) {
      word[byte] = block_.words[3][byte];
      out_.op("pop r{}", word[byte]);
    }
    out_.op("restore YH, YL");
    for (std::size_t i = 0; i < word_bytes; ++i) {
      out_.op("ldd XL, Y + {}", layout.key(subkey) + i);
      out_.op("{} r{}, XL", sum_step(direction_, i), word[i]);
      out_.op("std Z + {}, r{}", i, word[i]);
    }
    for (int i = 0; i < bytes; ++i) out_.op("ldd r{}, Z + {}", first_parked + i, bytes + i);
    block_.store_word(1);
    out_.op("grow_stack Z_PAIR, {}", -(2 + key_words));
  }

  const ThreefishConstants& constants_;
  Direction direction_;
  bool encrypts_;
  Listing out_;
  RegisterBlock block_{out_, direction_, 0};
  std::array<Word, 4> home_ = block_.words;
  std::array<Listing, 2> halves_;
};

}  // namespace

std::string threefish256_fast(const ThreefishConstants& constants) {
  return Writer(constants, Direction::encrypt).write() +
         Writer(constants, Direction::decrypt).write();
}

}  // namespace roundfold::generators::avr
