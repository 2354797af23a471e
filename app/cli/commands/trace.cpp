// roundfold trace
#include "verif/record/trace.hpp"

#include <algorithm>

#include "algorithms/registry.hpp"
#include "app/cli/commands/inputs.hpp"
#include "app/cli/file_flags.hpp"
#include "support/json.hpp"

namespace roundfold {
namespace {

struct TraceFlags {
  SizedAlgorithm algorithm;
  KeyFlags key;
  TextFlag tweak;
  TextFlag input;
  bool decrypt = false;
  bool json = false;
};

Message message_of(const TraceFlags& flags, const Algorithm& record) {
  Message message = sized_message(record, flags.algorithm);
  message.data = flags.input.hex();
  if (flags.tweak) {
    const Bytes tweak = flags.tweak.hex();
    const bool may_be_short = record.takes_any_block_size;
    if (tweak.size() > message.tweak.size() ||
        (tweak.size() < message.tweak.size() && !may_be_short)) {
      throw InputError(fmt::format("--tweak has {}; that of {} has {}",
                                   counted(tweak.size(), "byte"), record.name,
                                   message.tweak.size()));
    }
    std::ranges::copy(tweak, message.tweak.begin());
  }
  if (!message.bits) return message;

  const bool input_tells = record.takes_any_block_size && !flags.algorithm.block_bits;
  if (input_tells && !message.data.empty()) message.bits = 8 * message.data.size();
  const std::size_t bits = *message.bits;
  if (!flags.input) message.data.resize((bits + 7) / 8);
  if (message.data.size() != (bits + 7) / 8 ||
      (bits % 8 != 0 && message.data.back() >> (bits % 8) != 0)) {
    throw InputError(fmt::format("--input is not one block of {} bits", bits));
  }
  return message;
}

Json to_json(const std::vector<TraceStep>& steps) {
  Json list = Json::array();
  for (const auto& [label, words] : steps) list.push_back({{"label", label}, {"words", words}});
  return list;
}

void print_steps(const std::vector<TraceStep>& steps) {
  std::size_t width = 0;
  for (const TraceStep& step : steps) width = std::max(width, step.label.size());
  for (const auto& [label, words] : steps)
    fmt::print("{:<{}}  {}\n", label, width, join(words, " "));
  if (!steps.empty()) fmt::print("\n");
}

ExitCode trace_command(const TraceFlags& flags) {
  const Algorithm& record = algorithm_named(flags.algorithm.name);
  if (!record.tracer) throw InputError(record.name + " has no tracer; vectors writes its answers");
  const std::string revision = record.checked_revision(flags.algorithm.revision);
  const Bytes key = flags.key.if_given(Purpose::new_output)
                        .value_or(Bytes(record.is_hash() ? 0 : record.keys.usual_bytes));
  record.require_key_length(key.size());
  Message message = message_of(flags, record);
  message.decrypt = flags.decrypt;
  if (message.decrypt && record.is_hash()) throw InputError("--decrypt is for ciphers");

  // Decryption passes through the states of encryption, backwards.
  const Bytes output = record.reference({key}, message, revision);
  if (message.decrypt) message.data = output;
  Trace trace = record.tracer(key, message, revision);
  if (message.decrypt) std::ranges::reverse(trace.states);

  if (flags.json) {
    const Json fields = {{"algorithm", record.name},
                         {"subkeys", to_json(trace.subkeys)},
                         {"states", to_json(trace.states)},
                         {"output", to_hex(output)}};
    fmt::print("{}", to_text(document(fields)));
  } else {
    print_steps(trace.subkeys);
    print_steps(trace.states);
    fmt::print("output bytes  {}\n", to_hex(output));
  }
  return ExitCode::done;
}

}  // namespace

void declare_trace(CommandLine& commands) {
  auto [command, flags] =
      commands.add("trace", "Print the subkeys, and the state after each round", trace_command);
  add_sized_algorithm(command, flags.algorithm);
  add_key_flags(command, flags.key, "The key (zeros, or for a hash none)");
  command.text("--tweak,--spice", flags.tweak, "HEX", "Threefish's tweak, or HPC's spice (zeros)");
  command.text("--input", flags.input, "HEX", "One block (zeros), or a message (empty)");
  command.flag("--decrypt", flags.decrypt, "The input is ciphertext");
}

}  // namespace roundfold
