#include "verif/buses/register_map.hpp"

#include <fmt/format.h>

namespace roundfold {
namespace {

std::vector<Register> identification() {
  return {
      {"MAGIC", 0x00, "R",
       fmt::format("{:#x}: \"RF\", and this map's version", register_map_magic)},
      {"FAMILY", 0x04, "R", "the first four letters of the family's name, the first in bits 7:0"},
      {"DESIGN", 0x08, "R", "the first eight hex digits of the SHA-256 of the design's name"},
      {"FEATURES",
       0x0c,
       "R",
       "what the design does",
       {{"KEYED", 0, 1, "it needs a key; otherwise it takes none"},
        {"FIXED_KEY", 1, 1, "every key has exactly `KEY_BYTES`"},
        {"ANY_BITS", 2, 1, "lengths need not be whole bytes"},
        {"DECRYPTS", 3, 1, "it decrypts as well"},
        {"HOLDS_TWEAK", 4, 1, "the tweak is in `TWEAK`; otherwise it leads each block"},
        {"STREAMS", 5, 1, "data goes over AXI4-Stream, and only keys come through here"},
        {"IDS", 8, 4, "messages that a hash can interleave; 1 for a cipher"},
        {"KEY_BYTES", 16, 16, "of the longest key; 0 if these registers set no limit"}}},
      {"SIZES",
       0x10,
       "R",
       "in bytes",
       {{"BLOCK_BYTES", 0, 8, "0 if each block has a size of its own"},
        {"TWEAK_BYTES", 8, 8, "of the tweak or spice"},
        {"DIGEST_BYTES", 16, 8, "0 for a cipher"}}},
      {"BURSTS",
       0x14,
       "R",
       "words that may pass after one look at `STATUS`",
       {{"KEY_WORDS", 0, 8, "of a key"},
        {"IN_WORDS", 8, 8, "of data"},
        {"OUT_WORDS", 16, 8, "of a result"}}},
  };
}

std::vector<Register> control() {
  return {
      {"STATUS",
       0x18,
       "R",
       "reading it changes nothing",
       {{"IN_READY", 0, 1, "there is room for a burst of key or data, or for the rest of one"},
        {"OUT_VALID", 1, 1, "a burst of a result can be read, or the rest of one"},
        {"OUT_LAST", 2, 1, "that burst ends its result"},
        {"OUT_ERROR", 3, 1, "that burst is zeros, because the core refused the input or its key"},
        {"KEYED", 4, 1, "a whole key has been written"},
        {"WIPING", 5, 1, "secrets may remain in the core's RAM"},
        {"MARKED", 6, 1, "there has been no wipe or reset since `CONTROL.MARK`"},
        {"REFUSED", 8, 1, "a fault: an access was refused"},
        {"WIPED", 9, 1, "a fault: the pin `wipe_i` was high"},
        {"BAD_BEAT", 10, 1, "a fault: a stream's beat had an illegal `tkeep` or `tid`"},
        {"OUT_ID", 16, 4, "the id of the result"}}},
      {"CONTROL",
       0x1c,
       "W",
       "each bit acts when it is written as 1",
       {{"WIPE", 0, 1,
         "erase keys, tweak and data, drop all work, and reset `MODE` and `LAST_BITS`"},
        {"CLEAR", 1, 1, "clear the faults"},
        {"MARK", 2, 1, "set `STATUS.MARKED`, even if this write also wipes"}}},
      {"IRQ_ENABLE",
       0x20,
       "RW",
       "the interrupt is high while any chosen condition holds; 0 after a reset",
       {{"IN_READY", 0, 1, "`STATUS.IN_READY`"},
        {"OUT_VALID", 1, 1, "`STATUS.OUT_VALID`"},
        {"FAULT", 2, 1, "any fault"}}},
      {"MODE",
       0x24,
       "RW",
       "for the data that is written next; 0 after a reset",
       {{"DECRYPT", 0, 1, "decrypt"}, {"ID", 8, 4, "which of the interleaved messages"}}},
      {"LAST_BITS",
       0x28,
       "RW",
       "for `KEY_LAST` and `DATA_LAST`",
       {{"COUNT", 0, 6, "how many low bits of the word count: 0 to 32, and 32 after a reset"}}},
  };
}

std::vector<Register> payload() {
  return {
      {"KEY", 0x2c, "W", "the next word of a key"},
      {"KEY_LAST", 0x30, "W", "its last word"},
      {"DATA_IN", 0x34, "W", "the next word of a block or message"},
      {"DATA_LAST", 0x38, "W", "the last word of a message, or of a block that has no fixed size"},
      {"DATA_OUT", 0x3c, "R", "takes the next word of a result"},
      {"TWEAK", 0x40, "W", "the first of up to 16 words of a held tweak, which is 0 after a reset"},
  };
}

}  // namespace

const std::vector<Register>& register_map() {
  static const std::vector<Register> map = [] {
    std::vector<Register> all;
    for (const auto& group : {identification(), control(), payload()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  return map;
}

}  // namespace roundfold
