#include "algorithms/finalists/record.hpp"

#include "algorithms/files/file_commands.hpp"
#include "models/reference/finalists/hash.hpp"
#include "support/interrupt.hpp"
#include "support/locations.hpp"
#include "verif/vectors/any_file.hpp"

namespace roundfold::finalists {
namespace {

Bytes digest_of(const Hash& hash, const HashInput& input) {
  const auto hasher = hash.make();
  for (std::uint64_t i = 1; i < input.repeats; ++i) {
    throw_if_interrupted();
    hasher->update(input.data);
  }
  Bytes digest(hash.digest_bits / 8);
  hasher->finish_with(input.data, input.bits, digest);
  return digest;
}

Implementation implementation_of(const Hash& hash) {
  return {.hash = [&hash](const HashInput& input) { return digest_of(hash, input); }};
}

KnownAnswers built_in_answers_of(const Hash& hash) {
  KnownAnswers answers;
  for (const auto& [bits, message, digest] : hash.answers) {
    const HashInput input{
        .data = parse_hex(message), .bits = bits, .digest_bits = hash.digest_bits};
    const HashQuestion question{input, parse_hex(digest)};
    answers.push_back({"", hash.name, "single", implementation_of(hash), question});
  }
  return numbered_as_built_in(answers);
}

AnswerSource answers_of(const Hash& hash) {
  return {.modes = {"single"},
          .built_in = [&hash](const auto& /*revision*/) { return built_in_answers_of(hash); },
          .read =
              [&hash](auto text, const auto& file, const auto& options) {
                const PlainShape shape{.name = hash.name, .digest_bits = hash.digest_bits};
                return read_any_file(text, file, shape, implementation_of(hash), options);
              }};
}

Kernel whole_kernel(const Hash& hash) {
  return [hasher = std::shared_ptr(hash.make())](auto message, auto digest) {
    hasher->update(message);
    hasher->finish({}, digest);
  };
}

std::vector<fs::path> sources_of(const Hash& hash) {
  const fs::path folder = data_folder() / "models/reference/finalists";
  std::vector<fs::path> files{folder / "blocks.hpp", folder / hash.source};
  const fs::path header = fs::path(files.back()).replace_extension("hpp");
  if (fs::exists(header)) files.push_back(header);
  return files;
}

// There is no second implementation, so a hash must agree with itself when fed a byte at a time.
Kernel bytewise_kernel(const Hash& hash) {
  return [hasher = std::shared_ptr(hash.make())](auto message, auto digest) {
    for (const std::uint8_t& byte : message) hasher->update({&byte, 1});
    hasher->finish({}, digest);
  };
}

CpuKernels kernels_of(const Hash& hash) {
  return {.modes = {"single"},
          .sources = [&hash] { return sources_of(hash); },
          .kernel = [&hash](const auto& /*request*/, Tier /*tier*/) { return whole_kernel(hash); },
          .reference = [&hash](const auto& /*request*/) { return bytewise_kernel(hash); },
          .hash = [&hash](const HashInput& input, const auto& /*revision*/,
                          Tier /*tier*/) { return digest_of(hash, input); },
          .has_tiers = false,
          .library = hash.library};
}

std::shared_ptr<const FileCommands> files_of(const Hash& hash) {
  const auto stream_hash = [&hash](InputStream& input, std::optional<std::uint64_t> message_bits) {
    const auto hasher = hash.make();
    Bytes digest(hash.digest_bits / 8);
    for_each_chunk(input, usual_chunk_bytes, [&](const Chunk& chunk) {
      if (!chunk.is_last) return hasher->update(chunk.data);
      hasher->finish_with(chunk.data, bits_in_last_chunk(input, chunk, message_bits), digest);
    });
    return digest;
  };
  // SHA256 is as sha256sum has it.
  std::string tag = hash.name;
  if (tag.starts_with("sha-")) tag.erase(tag.find('-'), 1);
  return plain_hash_files(stream_hash, tag);
}

Algorithm record(const Hash& hash) {
  const auto reference = [&hash](const auto& /*key*/, const Message& message,
                                 const auto& /*revision*/) {
    return digest_of(hash, {.data = message.data, .bits = 8 * message.data.size()});
  };
  return {.name = hash.name,
          .family = hash.name,
          .kind = Algorithm::Kind::hash,
          .block_bytes = hash.block_bytes,
          .digest_bits = hash.digest_bits,
          .reference = reference,
          .answers = answers_of(hash),
          .cpu = kernels_of(hash),
          .files = files_of(hash)};
}

}  // namespace

std::vector<Algorithm> records() {
  std::vector<Algorithm> all;
  for (const Hash& hash : all_hashes()) all.push_back(record(hash));
  return all;
}

}  // namespace roundfold::finalists
