#include "verif/vectors/cipher_record.hpp"

#include <fmt/format.h>

namespace roundfold {
namespace {

CipherFormat::Size size_of(const Record& record, const CipherFormat& format, bool two_keys) {
  const std::size_t key_bytes = record.hex("KEY").size();
  const auto size = format.size_for_key(two_keys ? key_bytes / 2 : key_bytes);
  record.require_length("KEY", size && (!two_keys || key_bytes % 2 == 0),
                        (two_keys ? "two equally long keys of " : "") + format.key_lengths);
  return *size;
}

Bytes hex_of_length(const Record& record, const std::string& name, std::size_t length) {
  Bytes bytes = record.hex(name);
  record.require_length(name, bytes.size() == length, std::to_string(length));
  return bytes;
}

Trial read_trial(const Record& record, const TrialFields& fields, const std::string& mode,
                 std::size_t block) {
  const Bytes input = record.hex(fields.input);
  const auto require = [&](bool holds, const std::string& expected) {
    record.require_length(fields.input, holds, expected);
  };
  if (fields.steps > 1) {
    require(input.size() == block, std::to_string(block));
  } else if (mode == "ctr") {
    require(!input.empty(), "at least 1");
  } else if (mode == "xts") {
    require(input.size() >= block, fmt::format("at least {}", block));
  } else {
    require(!input.empty() && input.size() % block == 0,
            fmt::format("whole blocks of {} in {}", block, mode));
  }

  const Bytes expected = record.hex(fields.expected);
  record.require_length(
      fields.expected, expected.size() == input.size(),
      fmt::format("{}, as in {}", input.size(), record.fields.at(fields.input).name));
  return {.decrypt = fields.decrypt, .input = input, .expected = expected, .steps = fields.steps};
}

}  // namespace

KnownAnswer cipher_answer(const Record& record, const CipherFormat& format, const std::string& mode,
                          ByteOrder byte_order, const std::vector<TrialFields>& trials) {
  const auto [algorithm, block] = size_of(record, format, mode == "xts");
  if (mode == "xts" && block != modes::xts_block_bytes) {
    throw InputError(fmt::format("{}: XTS needs blocks of {} bytes, and {} has {}", record.place(),
                                 modes::xts_block_bytes, algorithm, block));
  }

  CipherQuestion question{
      .key = record.hex("KEY"), .tweak = Bytes(format.tweak_bytes), .byte_order = byte_order};
  if (format.tweak_bytes > 0 && record.has("TWEAK")) {
    question.tweak = hex_of_length(record, "TWEAK", format.tweak_bytes);
  }
  if (mode != "ecb") question.iv = hex_of_length(record, record.has("IV") ? "IV" : "TWEAK", block);
  for (const TrialFields& fields : trials) {
    question.trials.push_back(read_trial(record, fields, mode, block));
  }
  return {record.place(), algorithm, mode, format.reference, question};
}

}  // namespace roundfold
