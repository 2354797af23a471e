#include "verif/vectors/nist_fields.hpp"

namespace roundfold {
namespace {

constexpr std::size_t cavp_steps = 1'000;
constexpr std::size_t cavp_steps_with_three_keys = 10'000;

}  // namespace

bool join_three_keys(Record& record) {
  if (record.has("KEY")) return false;
  const Strings names = record.has("KEYs") ? Strings(3, "KEYs") : Strings{"KEY1", "KEY2", "KEY3"};
  record.require_fields(record.has(names.front()) ? names : Strings{"KEY"});
  Bytes key;
  for (const std::string& name : names) append(key, record.hex(name));
  record.derive("KEY", names.front(), to_hex(key));
  return true;
}

void set_sequence_number(Record& record, const std::string& name) {
  record.require_fields({name});
  std::uint64_t number = record.number(name);
  Bytes tweak(modes::xts_block_bytes);
  for (std::uint8_t& byte : tweak) {
    byte = static_cast<std::uint8_t>(number);
    number >>= 8;
  }
  record.derive("IV", name, to_hex(tweak));
}

void add_cavp_chain(Entry& entry, bool decrypts, bool has_three_keys) {
  entry.add_trials(decrypts ? "decrypt" : "encrypt",
                   has_three_keys ? cavp_steps_with_three_keys : cavp_steps);
  entry.feeds_back_late = !has_three_keys;
}

void set_cavp_chain(Entry& entry, bool in_sha3_style) {
  entry.steps = cavp_steps;
  entry.chain.digests = in_sha3_style ? 1 : 3;
}

bool has_sha3_style(const std::string& name) { return names_algorithm(parse_label("SHA3"), name); }

}  // namespace roundfold
