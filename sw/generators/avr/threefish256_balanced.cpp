// Threefish-256 as a loop of eight rounds, with the whole block in registers.
//
// A loop cannot afford to index the key mod 5 and the tweak mod 3. So a table on the stack holds
// what the subkeys need, in the order of use, and each pass drops one record from it.
//
// Let sum[m] = key[m + 1] + tweak[m]. Subkey s is key[s], sum[s], sum[s + 1] and key[s + 3] + s, so
// each sum serves twice. A record is a counter and two sums, and the first sum is interleaved with
// its key word. The key words of a pass are thus in its own record and the next three.
#include <stdexcept>

#include "sw/generators/avr/register_block.hpp"
#include "sw/generators/avr/threefish.hpp"

namespace roundfold::generators::avr {
namespace {

constexpr ContextLayout layout{4};
constexpr int bytes = word_bytes;

constexpr std::size_t period = 15;  // of the sums
constexpr int passes = 9;
constexpr int entries = 23;
constexpr int record_bytes = 1 + 3 * bytes;
constexpr int table_bytes = (entries + 1) / 2 * record_bytes - bytes;

// The counter falls by two with each record, and is negative in the last pass only.
constexpr int first_counter = 2 * passes - 3;

// From the stack pointer, while three bytes are spilled.
constexpr int table_start = RegisterBlock::spilled_bytes + 1;

// The MIXes that run while a window has a scratch register to offer.
struct Guests {
  std::vector<Mix> before_subkey;
  std::vector<Mix> before_last_word;
  std::vector<Mix> after_subkey;
};

class Writer {
 public:
  Writer(const ThreefishConstants& constants, Direction direction)
      : constants_(constants), direction_(direction), encrypts_(direction == Direction::encrypt) {}

  std::string write() {
    begin_function(out_, direction_);
    out_.op("save r23, r22");
    write_table();
    out_.op("ldd ZL, Y + 0");
    out_.op("ldd ZH, Y + 1");
    for (std::size_t word = 0; word < layout.words; ++word) block_.load_word(word);
    add_first_subkey();
    write_loop();

    constexpr int table_left = table_bytes - passes * record_bytes;
    block_.open_window();
    fetch_pointer(out_, RegisterBlock::spilled_bytes + table_left, block_.take_scratch());
    for (std::size_t word = 0; word < layout.words; ++word) block_.store_word(word);
    out_.op("grow_stack Z_PAIR, {}", -(table_left + 2));
    end_function(out_);
    return out_.text();
  }

 private:
  // The m of an entry's sum, plus a period so that it is not negative. Either way, the table starts
  // one sum before the first subkey's.
  [[nodiscard]] std::size_t sum_index(int entry) const {
    return period + (encrypts_ ? entry - 1 : last_subkey + 2 - entry);
  }

  [[nodiscard]] std::size_t key_index(int entry) const { return (sum_index(entry) + 1) % 5; }

  static Addend place_of_entry(int entry) {
    const int record = table_start + entry / 2 * record_bytes;
    return entry % 2 == 0 ? Addend{record + 1, 2} : Addend{record + 1 + 2 * bytes, 1};
  }

  [[nodiscard]] Addend place_of(SubkeyWord wanted) const {
    int entry = 0;
    if (wanted.word == 0 || wanted.word == 3) {
      while (key_index(entry) != (wanted.subkey + wanted.word) % 5) entry += 2;
      return place_of_entry(entry);
    }
    while (sum_index(entry) != period + wanted.subkey + wanted.word - 1) ++entry;
    const Addend place = place_of_entry(entry);
    return {place.offset + place.stride - 1, place.stride};
  }

  // The tweak's three words go to r0 to r23. Z then points at the first entry's key word, and r26
  // is ZL's value when it has left the key.
  void load_tweak_and_point_at_key() {
    Pointer pointer;
    out_.op("movw Z_PAIR, r24");
    make_key_parity(out_, constants_, layout, pointer);
    for (int i = 0; i < 2 * bytes; ++i) pointer.load(out_, i, layout.tweak(0) + i);
    for (int i = 0; i < bytes; i += 2) out_.op("movw r{}, r{}", 2 * bytes + i, i);
    xor_into(out_, consecutive(2 * bytes, bytes), consecutive(bytes, bytes));
    out_.op("add_constant Z_PAIR, {}", layout.key(key_index(0)) - bytes);
    out_.op("ldi r26, {}", encrypts_ ? 5 * bytes : -bytes);
    out_.op("add r26, r24");
  }

  void write_entry(int entry) {
    const bool starts_record = entry % 2 == 0;
    if (starts_record) {
      out_.op("st Y+, r25");
      out_.op("subi r25, 2");
    }
    for (std::size_t i = 0; i < word_bytes; ++i) {
      out_.op("ld r24, Z+");
      if (starts_record) out_.op("st Y+, r24");
      out_.op("{} r24, r{}", sum_step(Direction::encrypt, i), sum_index(entry) % 3 * bytes + i);
      out_.op("st Y+, r24");
    }
  }

  void move_to_next_key_word() {
    if (!encrypts_) out_.op("sbiw ZL, {}", 2 * bytes);
    out_.op("cpse ZL, r26");
    out_.op("rjmp 1f");
    out_.op("{} ZL, {}", encrypts_ ? "sbiw" : "adiw", 5 * bytes);
    out_.label("1");
  }

  // Six entries make a whole number both of records and of turns of the tweak. Y ends just past
  // the table, at the block's address.
  void write_table() {
    out_.comment("the table");
    out_.op("grow_stack Y_PAIR, {}", table_bytes);
    out_.op("adiw YL, 1");
    load_tweak_and_point_at_key();
    out_.op("ldi r25, {}", first_counter);
    out_.label("2");
    for (int entry = 0; entry < 6; ++entry) {
      write_entry(entry);
      if (entry == (entries - 1) % 6) {
        out_.op("cpi r25, {}", first_counter - (entries + 1));
        out_.op("breq 3f");
      }
      move_to_next_key_word();
    }
    out_.op("rjmp 2b");
    out_.label("3");
  }

  // The table starts at the record of the pass, so the first pass's subkeys stand for all.
  [[nodiscard]] std::size_t subkey_after(std::size_t subkeys) const {
    return encrypts_ ? subkeys : last_subkey - subkeys;
  }

  void apply(const std::vector<Mix>& mixes) {
    for (const Mix& mix : mixes) block_.mix(mix);
  }

  void point_at_table(int highest) {
    out_.op("get_stack_pointer Z_PAIR");
    block_.pointer = Pointer(0, highest);
  }

  void add_resident_words(std::size_t subkey) {
    for (const std::size_t word : {1, 3, 0}) block_.add_bytes(word, place_of({subkey, word}));
  }

  // The finished byte comes from word 0, and from a register that takes constants.
  void add_spilled_word(std::size_t subkey, int dropped_bytes = 0) {
    block_.exchange(block_.words[0][5], dropped_bytes);
    block_.add_to_spilled_word(place_of({subkey, 2}));
  }

  void add_first_subkey() {
    const std::size_t subkey = subkey_after(0);
    out_.comment("subkey {}", subkey);
    point_at_table(table_bytes);
    apply_number(out_, direction_, block_.words[3], subkey, block_.take_scratch());
    add_resident_words(subkey);
    add_spilled_word(subkey);
    block_.close_window();
  }

  // The counter's sign can go to T, to end the loop.
  void add_number(std::size_t subkey, bool notes_sign) {
    const Register scratch = block_.take_scratch();
    const int subtrahend = encrypts_ ? -static_cast<int>(subkey) : static_cast<int>(subkey);
    block_.pointer.load(out_, scratch, table_start);
    if (notes_sign) out_.op("bst r{}, 7", scratch);
    out_.op("subi r{}, {}", scratch, first_counter - subtrahend);
    out_.op("sub r{}, r{}", block_.words[3][0], scratch);
    for (std::size_t i = 1; i < word_bytes; ++i) {
      out_.op("sbci r{}, {}", block_.words[3][i], encrypts_ ? 0xFF : 0);
    }
  }

  void add_middle_subkey(const Guests& guests) {
    const std::size_t subkey = subkey_after(1);
    out_.comment("an odd subkey");
    block_.open_window();
    apply(guests.before_subkey);
    point_at_table(4 * bytes);
    add_number(subkey, false);
    add_resident_words(subkey);
    apply(guests.before_last_word);
    add_spilled_word(subkey);
    apply(guests.after_subkey);
    block_.close_window();
  }

  void add_last_subkey_and_drop_record() {
    const std::size_t subkey = subkey_after(2);
    out_.comment("an even subkey");
    block_.open_window();
    point_at_table(4 * bytes);
    add_number(subkey, true);
    add_resident_words(subkey);
    add_spilled_word(subkey, record_bytes);

    // With one free register there is nowhere to keep SREG, so each state of I has its own path.
    out_.op("brid 4f");
    out_.op("cli");
    drop_record(out_);
    out_.op("sei");
    out_.label("5");
    unguarded_drop_.label("4");
    drop_record(unguarded_drop_);
    unguarded_drop_.op("rjmp 5b");
    block_.close_window();
  }

  void drop_record(Listing& out) {
    const Register scratch = block_.take_scratch();
    out.op("in r{}, SPL_PORT", scratch);
    out.op("subi r{}, lo8(-{})", scratch, record_bytes);
    out.op("out SPL_PORT, r{}", scratch);
    out.op("in r{}, SPH_PORT", scratch);
    out.op("sbci r{}, hi8(-{})", scratch, record_bytes);
    out.op("out SPH_PORT, r{}", scratch);
  }

  void apply_rounds(std::initializer_list<std::size_t> rounds) {
    for (const std::size_t round : rounds) apply({mix(round, 0), mix(round, 2)});
  }

  [[nodiscard]] Mix mix(std::size_t round, std::size_t first) const {
    return mix_of(constants_, round, first);
  }

  void write_loop() {
    const auto registers = block_.words;
    out_.label("6");
    if (encrypts_) {
      apply_rounds({0, 1, 2});
      apply({mix(3, 2)});
      add_middle_subkey({{mix(3, 0)}, {mix(4, 0)}, {mix(4, 2), mix(5, 2)}});
      apply({mix(5, 0)});
      apply_rounds({6, 7});
    } else {
      apply_rounds({7, 6, 5, 4});
      add_middle_subkey({});
      apply_rounds({3, 2, 1, 0});
    }
    add_last_subkey_and_drop_record();
    if (block_.words != registers) throw std::logic_error("eight rounds leave bytes displaced");
    out_.op("brts 7f");
    out_.op("rjmp 6b");
    out_.append(unguarded_drop_);
    out_.label("7");
  }

  const ThreefishConstants& constants_;
  Direction direction_;
  bool encrypts_;
  Listing out_;
  RegisterBlock block_{out_, direction_, 2};
  Listing unguarded_drop_;
};

}  // namespace

std::string threefish256_balanced(const ThreefishConstants& constants) {
  return Writer(constants, Direction::encrypt).write() +
         Writer(constants, Direction::decrypt).write();
}

}  // namespace roundfold::generators::avr
