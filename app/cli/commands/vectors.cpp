// roundfold vectors
#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands/inputs.hpp"
#include "app/cli/shared_flags.hpp"
#include "app/measure/own_algorithm.hpp"
#include "support/interrupt.hpp"
#include "support/json.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold {
namespace {

struct VectorsFlags {
  SizedAlgorithm algorithm;
  Strings model;
  OutputFolder out;
  std::optional<std::uint64_t> cases;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> key_bytes;
  bool json = false;
};

constexpr std::uint64_t usual_cases = 100;
constexpr std::size_t most_message_blocks = 3;

// One value a line, as a Verilog number of a fixed width.
std::string memory_line(Bytes bytes, std::size_t width) {
  bytes.resize(width);
  std::ranges::reverse(bytes);
  return to_hex(bytes) + "\n";
}

class VectorWriter {
 public:
  explicit VectorWriter(const VectorsFlags& flags)
      : record_(algorithm_of(flags.algorithm.name, flags.model)),
        revision_(record_.checked_revision(flags.algorithm.revision)),
        settings_(sized_message(record_, flags.algorithm)),
        key_bytes_(flags.key_bytes.value_or(record_.is_hash() ? 0 : record_.keys.usual_bytes)),
        seed_(flags.seed.value_or(1)),
        random_(seed_) {
    record_.require_key_length(key_bytes_);
    const std::string source = record_.origin
                                   ? "the model with SHA-256 " + record_.origin->sha256() + ","
                                   : "roundfold's reference";
    records() = fmt::format("# {}{}, from {} with the seed {}\n", record_.name,
                            revision_.empty() ? "" : ", revision " + revision_, source, seed_);
  }

  void add_case(std::uint64_t number) {
    const Bytes key = random_bytes(key_bytes_, random_);
    Message message = settings_;
    message.tweak = random_bytes(message.tweak.size(), random_);
    message.data = random_input();
    const Bytes output = record_.reference({key}, message, revision_);

    // The SHA-3 competition's layout has no count.
    const bool is_counted = !record_.is_hash() || record_.takes_any_digest_size;
    records() += is_counted ? fmt::format("\nCOUNT = {}\n", number) : "\n";
    records() += record_of(key, message, output);
    if (records().size() > vector_file_limits.file_bytes) {
      throw InputError(
          fmt::format("--cases: only {} fit in the largest file that kat reads", number));
    }
    const std::size_t input_width =
        record_.is_hash() ? most_message_blocks * block_bytes() : block_bytes();
    files_["input.hex"] += memory_line(message.data, input_width);
    files_["output.hex"] += memory_line(output, output.size());
    if (!key.empty()) files_["key.hex"] += memory_line(key, key.size());
    if (!message.tweak.empty())
      files_["tweak.hex"] += memory_line(message.tweak, message.tweak.size());
    if (record_.is_hash())
      files_["input_bits.hex"] += fmt::format("{:04x}\n", 8 * message.data.size());
  }

  [[nodiscard]] const FolderContent& files() const { return files_; }

 private:
  std::string& records() { return files_[record_.name + ".rsp"]; }

  [[nodiscard]] std::size_t block_bytes() const {
    return settings_.bits ? (*settings_.bits + 7) / 8 : record_.block_bytes;
  }

  Bytes random_input() {
    if (record_.is_hash()) {
      Bytes data = make_design(record_, {}).random_message(random_).data;
      data.resize(std::min(data.size(), most_message_blocks * block_bytes()));
      return data;
    }
    Bytes block = random_bytes(block_bytes(), random_);
    block.back() &= static_cast<std::uint8_t>(0xff >> (8 * block.size() - settings_.bits.value()));
    return block;
  }

  [[nodiscard]] std::string record_of(const Bytes& key, const Message& message,
                                      const Bytes& output) const {
    const auto field = [](const char* name, const Bytes& value) {
      return value.empty() ? "" : fmt::format("{} = {}\n", name, to_hex(value));
    };
    if (record_.is_hash()) {
      const std::string sizes = record_.takes_any_digest_size
                                    ? fmt::format("StateBits = {}\nOutBits = {}\n",
                                                  8 * block_bytes(), message.digest_bits)
                                    : "";
      // The layout writes an empty message as one zero byte.
      return fmt::format("{}Len = {}\n", sizes, 8 * message.data.size()) + field("Key", key) +
             field("Msg", message.data.empty() ? Bytes(1) : message.data) + field("MD", output);
    }
    const std::string texts = field("PLAINTEXT", message.data) + field("CIPHERTEXT", output);
    if (!record_.takes_any_block_size)
      return field("KEY", key) + field("TWEAK", message.tweak) + texts;
    return fmt::format("VARIANT = {}\nBLOCKBITS = {}\n", revision_, message.bits.value()) +
           field("KEY", key) + field("SPICE", message.tweak) + texts;
  }

  const Algorithm& record_;
  std::string revision_;
  Message settings_;
  std::size_t key_bytes_;
  std::uint64_t seed_;
  Random random_;
  FolderContent files_;
};

ExitCode vectors_command(const VectorsFlags& flags) {
  const std::uint64_t cases = flags.cases.value_or(usual_cases);
  VectorWriter writer(flags);
  for (std::uint64_t number = 0; number < cases; ++number) {
    throw_if_interrupted();
    writer.add_case(number);
  }
  write_folder(flags.out.path, writer.files(), flags.out.force);

  Strings names;
  for (const auto& [name, content] : writer.files()) names.push_back(name);
  if (flags.json) {
    fmt::print("{}", to_text(document({{"cases", cases}, {"files", names}})));
  } else {
    fmt::print("Wrote {} to {}: {}\n", counted(cases, "case"), flags.out.path, join(names, ", "));
  }
  return ExitCode::done;
}

}  // namespace

void declare_vectors(CommandLine& commands) {
  auto [command, flags] =
      commands.add("vectors", "Write stimulus and answers for another bench", vectors_command);
  add_sized_algorithm(command, flags.algorithm);
  add_model(command, flags.model);
  add_output_folder(command, flags.out);
  command.number("--cases", flags.cases, 1, 1'000'000, "How many (100)");
  command.number("--seed", flags.seed, 0, ~std::uint64_t{0}, "Seed of their inputs (1)");
  command.number("--key-bytes", flags.key_bytes, 1, 4096,
                 "Length of the keys (the usual one, or for a hash none)");
}

}  // namespace roundfold
