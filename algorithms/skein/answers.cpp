#include "algorithms/skein/answers.hpp"

#include <algorithm>
#include <stdexcept>

#include "algorithms/skein/questions.hpp"
#include "algorithms/threefish/answers.hpp"
#include "algorithms/threefish/golden_file.hpp"
#include "verif/vectors/hash_file.hpp"

namespace roundfold::skein {
namespace {

// For a record that does not state it.
std::size_t named_state_bits(const std::string& place, const ReadOptions& options) {
  if (!options.algorithm.empty()) {
    return std::stoul(options.algorithm.substr(options.algorithm.find('-') + 1));
  }
  throw InputError(place +
                   ": the file does not tell the state size; name skein-256, skein-512 or "
                   "skein-1024 (the SHA-3 files of version 1.3 are all skein-512; those of 1.1 "
                   "need --revision 1.1, and skein-256 for digests of up to 256 bits)");
}

Parameters validated(Parameters parameters, const Record& record) {
  try {
    validate(parameters);
  } catch (const std::invalid_argument& rule) {
    throw InputError(record.place() + ": " + rule.what());
  }
  return parameters;
}

// Of a layout that any hash may have. Botan's label is Skein-512(DIGEST,PERSONALIZATION).
KnownAnswer plain_answer(const Entry& entry, HashQuestion question, const ReadOptions& options) {
  const std::vector<std::uint64_t> sizes = sizes_in(entry.label.name);
  const Strings& arguments = entry.label.arguments;
  Parameters parameters{
      .state_bits = sizes.empty() ? named_state_bits(entry.record.place(), options) : sizes.front(),
      .output_bits = question.input.digest_bits,
      .revision = threefish::revision_named(options.revision)};
  if (arguments.size() > 1) {
    if (entry.steps > 1) return entry.skipped("roundfold has no personalized Monte Carlo test");
    parameters.personalization.assign(arguments[1].begin(), arguments[1].end());
  }
  return hash_answer(validated(parameters, entry.record), std::move(question));
}

Parameters parameters_of(const Record& record, std::uint64_t output_bits,
                         const ReadOptions& options) {
  Parameters parameters{
      .state_bits = record.has("StateBits") ? record.number("StateBits")
                                            : named_state_bits(record.place(), options),
      .output_bits = output_bits,
      .key = record.hex("Key"),
      .personalization = record.hex("Pers"),
      .public_key = record.hex("PublicKey"),
      .key_identifier = record.hex("KeyId"),
      .nonce = record.hex("Nonce"),
      .tree = {record.number("TreeLeaf"), record.number("TreeFan"), record.number("TreeHeight")},
      .revision = threefish::revision_named(options.revision)};
  return validated(std::move(parameters), record);
}

Bytes nonempty_hex(const Record& record, const std::string& name) {
  Bytes bytes = record.hex(name);
  record.require_length(name, !bytes.empty(), "at least 1");
  return bytes;
}

KnownAnswer read_hash(const Record& record, const VectorText& text, const ReadOptions& options) {
  const std::uint64_t bits =
      record.has("OutBits") ? record.number("OutBits") : implied_digest_bits(record, text, options);
  const Parameters parameters = parameters_of(record, bits, options);
  return hash_answer(parameters, hash_question(record, bits));
}

KnownAnswer read_keyed_output(const Record& record, const ReadOptions& options) {
  const std::uint64_t bits = record.number("OutBits");
  const Parameters parameters = parameters_of(record, bits, options);
  nonempty_hex(record, "Key");
  return keyed_output_answer(parameters, bits == unbounded_output_bits
                                             ? nonempty_hex(record, "Output")
                                             : hex_of_bits(record, "Output", bits));
}

// The fields are the calls, in order.
KnownAnswer read_prng(const Record& record, const ReadOptions& options) {
  Strings names{"Draw1", "Draw2", "Reseed", "Draw3"};
  std::ranges::sort(names, {}, [&](const auto& name) { return record.fields.at(name).line; });
  std::vector<PrngCall> calls;
  for (const auto& name : names) {
    const bool draws = name != "Reseed";
    calls.push_back({draws, draws ? nonempty_hex(record, name) : record.hex(name)});
  }
  return prng_answer(parameters_of(record, unbounded_output_bits, options), record.hex("Seed"),
                     calls);
}

KnownAnswer read_answer(const Record& record, const VectorText& text, const ReadOptions& options) {
  if (record.has("MD")) return read_hash(record, text, options);
  if (record.has("Output")) return read_keyed_output(record, options);
  if (record.has("Seed")) return read_prng(record, options);
  return {.place = {}, .algorithm = record.section};  // a golden file's listing of Threefish
}

FieldRules rsp_rules(const VectorText& text) {
  FieldRules rules{{{"COUNT"}}, {{"StateBits"}}};
  const auto add = [&](const Strings& names, bool required) {
    for (const auto& name : names) rules.push_back({{name}, required});
  };
  if (text.has_field("seed")) {
    add({"Seed", "Draw1", "Draw2", "Reseed", "Draw3"}, true);
  } else if (text.has_field("output")) {
    add({"Pers", "PublicKey", "KeyId", "Nonce"}, false);
    add({"OutBits", "Key", "Output"}, true);
  } else {
    add({"OutBits", "Key", "Pers", "PublicKey", "KeyId", "Nonce"}, false);
    add({"TreeLeaf", "TreeFan", "TreeHeight", "Len"}, false);
    add({"Msg", "MD"}, true);
  }
  return rules;
}

// Whether it has a field of Skein's own, and is neither Botan's nor CAVP's Monte Carlo test.
bool is_rsp_file(const VectorText& text) {
  if (text.has_field("out") || (text.has_field("seed") && text.has_field("md"))) return false;
  const Strings names{"count",     "statebits", "outbits", "key",      "pers",
                      "publickey", "keyid",     "nonce",   "treeleaf", "draw1"};
  return std::ranges::any_of(names, [&](const auto& name) { return text.has_field(name); });
}

}  // namespace

KnownAnswers read_answers(std::string_view content, const std::string& file,
                          const ReadOptions& options) {
  const VectorText text(content, file);
  const bool golden = is_golden_file(text);
  if (!golden && !is_rsp_file(text)) {
    const auto answer = [&](const Entry& entry, HashQuestion question) {
      return plain_answer(entry, std::move(question), options);
    };
    return read_hash_file(text, {.family = "skein", .answer = answer}, options);
  }

  KnownAnswers answers;
  for (const Record& record :
       golden ? golden_records(text, options) : parse_records(text, rsp_rules(text))) {
    answers.push_back(read_answer(record, text, options));
    answers.back().place = record.place();
  }
  return answers;
}

}  // namespace roundfold::skein
