// roundfold trace
#include "verif/record/trace.hpp"

#include <algorithm>

#include "algorithms/registry.hpp"
#include "app/cli/commands/inputs.hpp"
#include "app/cli/files/options.hpp"
#include "support/json.hpp"

namespace roundfold {
namespace {

Message message_of(const Arguments& arguments, const std::string& algorithm) {
  Message message = sized_message(arguments, algorithm);
  message.data = hex_option(arguments, "--input");
  if (arguments.has("--tweak")) {
    const Bytes tweak = hex_option(arguments, "--tweak");
    const bool may_be_short = algorithm_named(algorithm).takes_any_block_size;
    if (tweak.size() > message.tweak.size() ||
        (tweak.size() < message.tweak.size() && !may_be_short)) {
      throw InputError(fmt::format("--tweak has {}; that of {} has {}",
                                   counted(tweak.size(), "byte"), algorithm, message.tweak.size()));
    }
    std::ranges::copy(tweak, message.tweak.begin());
  }
  if (!message.bits) return message;

  const bool input_tells =
      algorithm_named(algorithm).takes_any_block_size && !arguments.has("--block-bits");
  if (input_tells && !message.data.empty()) message.bits = 8 * message.data.size();
  const std::size_t bits = *message.bits;
  if (!arguments.has("--input")) message.data.resize((bits + 7) / 8);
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

}  // namespace

ExitCode trace_command(const Arguments& arguments) {
  const std::string algorithm = algorithm_named(arguments.subject).name;
  const Algorithm& record = algorithm_named(algorithm);
  if (!record.tracer) throw InputError(algorithm + " has no tracer; vectors writes its answers");
  const std::string revision = chosen_revision(arguments, algorithm);
  const Bytes key = given_key(arguments, Purpose::new_output)
                        .value_or(Bytes(record.is_hash() ? 0 : record.keys.usual_bytes));
  record.require_key_length(key.size());
  Message message = message_of(arguments, algorithm);
  message.decrypt = arguments.has("--decrypt");
  if (message.decrypt && record.is_hash()) throw InputError("--decrypt is for ciphers");

  // Decryption passes through the states of encryption, backwards.
  const Bytes output = record.reference({key}, message, revision);
  if (message.decrypt) message.data = output;
  Trace trace = record.tracer(key, message, revision);
  if (message.decrypt) std::ranges::reverse(trace.states);

  if (arguments.json) {
    const Json fields = {{"algorithm", algorithm},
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

}  // namespace roundfold
