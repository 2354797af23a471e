// The record of a user's model.
#include <fmt/format.h>

#include <algorithm>

#include "verif/bench/verilate.hpp"
#include "verif/mcu/model_program.hpp"
#include "verif/model/block_size.hpp"
#include "verif/model/model_shape.hpp"
#include "verif/model/own_record.hpp"
#include "verif/model/plain_record.hpp"

namespace roundfold {
namespace {

using Sources = std::shared_ptr<const ModelSources>;
using Process = std::shared_ptr<ModelProcess>;

Kernel kernel_in(const Process& process, const KernelRequest& request) {
  return [=](auto input, auto output) {
    std::ranges::copy(process->run(request, input).output, output.begin());
  };
}

Bytes digest_in(const Process& process, const HashInput& input) {
  return process->run({.mode = "single", .revision = {}}, whole_message(input)).output;
}

Implementation implementation_in(const Process& process, const ModelShape& shape) {
  const auto cipher = [=](const Bytes& key, const Bytes& tweak) {
    KernelRequest request{"ecb", "", {key}};
    request.settings.tweak = tweak;
    request.settings.tweak.resize(shape.plain.tweak_bytes);
    const auto direction = [&](bool decrypt) -> modes::BlockFunction {
      request.settings.decrypt = decrypt;
      return [kernel = kernel_in(process, request)](auto blocks) { kernel(blocks, blocks); };
    };
    return modes::BlockCipher{shape.plain.block_bytes, direction(false), direction(true)};
  };
  return {
      .cipher = cipher, .hash = std::bind_front(digest_in, process), .decrypts = shape.decrypts};
}

CpuKernels cpu_kernels_of(const Sources& sources, const Algorithm& record, const Process& checked) {
  const auto timed = std::make_shared<ModelProcess>(sources, ModelProcess::Build::timed);
  const auto with_tweak = [bytes = record.tweak_bytes](KernelRequest request) {
    request.settings.tweak.resize(bytes);
    return request;
  };
  CpuKernels kernels{
      .modes = record.is_hash() ? Strings{"single"} : Strings{"ecb", "cbc", "ctr"},
      .sources = {},
      .kernel = [=](const auto& request, Tier) { return kernel_in(timed, with_tweak(request)); },
      .hash = [=](const HashInput& input, const auto&, Tier) { return digest_in(timed, input); },
      .has_tiers = false,
      .library = "the model " + sources->origin.label()};
  if (record.is_hash()) kernels.reference = std::bind_front(kernel_in, checked);
  kernels.elsewhere = {
      .compiler = find_tool(compiler_spec).version,
      .flags = join(timed->flags(), " "),
      .nanoseconds = [=](const KernelRequest& request, auto input, std::size_t calls) {
        return timed->run(request, input, calls).nanoseconds;
      }};
  return kernels;
}

std::size_t hash_block_bytes(const Sources& sources) {
  ModelProcess counting(sources, ModelProcess::Build::counting);
  return block_bytes_by_work([&](std::size_t bytes) {
    return counting.run({.mode = "single", .revision = {}}, Bytes(bytes)).branches;
  });
}

bool suits(const KnownAnswer& answer, const Algorithm& record) {
  if (answer.algorithm != record.name) return false;
  if (const auto* question = std::get_if<HashQuestion>(&answer.question)) {
    const HashInput& input = question->input;
    return answer.mode == "single" && input.key.empty() && !record.hash_refusal(input);
  }
  const auto* question = std::get_if<CipherQuestion>(&answer.question);
  if (question == nullptr || question->totals || question->backup != 0) return false;
  const std::size_t key_bits = 8 * question->key.size();
  return answer.mode == "ecb" && record.keys.allows(question->key.size()) &&
         question->key_bits.value_or(key_bits) == key_bits &&
         question->bits.value_or(8 * record.block_bytes) == 8 * record.block_bytes;
}

KnownAnswers answers_of_namesake(const Algorithm& namesake, const Algorithm& record) {
  KnownAnswers answers = namesake.required_answers().built_in(namesake.current_revision());
  std::erase_if(answers, [&](const KnownAnswer& answer) {
    const bool is_current = contains({"", namesake.current_revision()}, answer.revision);
    return !is_current || !suits(answer, record);
  });
  for (KnownAnswer& answer : answers) answer.revision.clear();
  return answers;
}

// They can show that another engine agrees with the model, but not that the model is right.
KnownAnswers own_answers(const Algorithm& record) {
  Random random;
  KnownAnswers answers;
  const auto add = [&](const char* mode, auto question) {
    answers.push_back({fmt::format("the model's own answer {}", answers.size() + 1),
                       record.name,
                       mode,
                       {},
                       question});
  };
  const std::size_t block = record.block_bytes;
  if (record.is_hash()) {
    for (const std::size_t bytes : {std::size_t{0}, block - 1, block, 2 * block + 1}) {
      const Bytes data = random_bytes(bytes, random);
      const HashInput input{.data = data, .bits = 8 * bytes, .digest_bits = record.digest_bits};
      add("single", HashQuestion{input, record.reference({}, {data}, "")});
    }
  }
  constexpr int answers_for_each_length = 3;
  for (const std::size_t key_bytes : record.keys.only) {
    for (int i = 0; i < answers_for_each_length; ++i) {
      const Bytes key = random_bytes(key_bytes, random);
      const Message message{random_bytes(block, random), random_bytes(record.tweak_bytes, random)};
      add("ecb",
          CipherQuestion{.key = key,
                         .tweak = message.tweak,
                         .trials = both_ways(message.data, record.reference({key}, message, ""))});
    }
  }
  return answers;
}

void require_sizes_of(const Algorithm& namesake, const PlainShape& shape,
                      const std::string& label) {
  const auto is_legal = [&](std::size_t bytes) { return namesake.keys.allows(bytes); };
  const bool has_same_block = namesake.is_hash() || namesake.takes_any_block_size ||
                              shape.block_bytes == namesake.block_bytes;
  if (has_same_block && shape.digest_bits == namesake.digest_bits &&
      shape.tweak_bytes == namesake.tweak_bytes &&
      std::ranges::all_of(shape.key_lengths, is_legal)) {
    return;
  }
  throw ModelError(
      fmt::format("the model {} has other sizes than roundfold's {}; give it another name", label,
                  namesake.name));
}

}  // namespace

const Algorithm& record_of_model(const std::string& name, ModelSources sources,
                                 const Algorithm* namesake) {
  const auto shared = std::make_shared<const ModelSources>(std::move(sources));
  const std::string label = shared->origin.label();
  const auto checked = std::make_shared<ModelProcess>(shared, ModelProcess::Build::checked);
  ModelShape shape = examine_model(*checked, name, label);
  if (namesake != nullptr) require_sizes_of(*namesake, shape.plain, label);
  if (std::size_t& block_bytes = shape.plain.block_bytes; block_bytes == 0) {
    block_bytes = namesake != nullptr ? namesake->block_bytes : hash_block_bytes(shared);
  }

  const Implementation implementation = implementation_in(checked, shape);
  Algorithm& record = new_plain_record(shape.plain, shared->origin, implementation);
  record.decrypts = shape.decrypts;
  record.cpu = cpu_kernels_of(shared, record, checked);
  record.small_kernels = mcu::kernels_of_model(shared->folder, shared->units, shape.context_bytes);

  KnownAnswers answers =
      namesake != nullptr ? answers_of_namesake(*namesake, record) : KnownAnswers{};
  AnswerSource& source = record.answers.value();
  source.are_published = !answers.empty();
  if (answers.empty()) answers = own_answers(record);
  for (KnownAnswer& answer : answers) answer.reference = implementation;
  source.built_in = [answers](const std::string& /*revision*/) { return answers; };
  return record;
}

}  // namespace roundfold
