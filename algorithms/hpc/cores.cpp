// The cores of the Hasty Pudding Cipher: their parameters, RTL, cycle models and stimulus.
#include <fmt/format.h>

#include <algorithm>

#include "algorithms/hpc/answers.hpp"
#include "algorithms/hpc/record.hpp"
#include "models/cycle/hpc.hpp"
#include "models/cycle/microcode/program.hpp"
#include "models/reference/hpc.hpp"

namespace roundfold::hpc {
namespace {

using microcode::most_key_bits;

constexpr std::size_t table_bytes = sizeof(Table);
constexpr std::size_t least_buffer_bits = 1024;
constexpr std::size_t most_buffer_bits = 65536;

CoreShape shape_of(const Design& design) {
  const bool any_size = design.setting("block") == "any";
  const std::size_t most_bits = std::stoul(design.setting("buffer"));
  return {.block_bits = any_size ? 0 : most_bits,
          .stages = std::stoul(design.setting("stages")),
          .buffer_bits = any_size ? most_bits : 0,
          .both_directions = design.setting("direction") == "both",
          .host_keys = design.setting("keys") == "host",
          .revision = revision_named(design.setting("revision"))};
}

Strings buffer_sizes() {
  Strings sizes;
  for (std::size_t bits = least_buffer_bits; bits <= most_buffer_bits; bits *= 2) {
    sizes.push_back(std::to_string(bits));
  }
  return sizes;
}

Strings parts_of(const CoreShape& shape) {
  if (shape.any_size())
    return {"_shifter", "_sequencer", "_intake", "_any_program", "_engine", "_any"};
  Strings parts{"_pkg", shape.block_bits == 128 ? "_medium" : "_long", "_ram", "_table", "_ring"};
  if (!shape.host_keys)
    append(parts, {"_shifter", "_sequencer", "_intake", "_key_program", "_engine"});
  append(parts, {"_core", ""});
  return parts;
}

std::size_t between(std::size_t least, std::size_t most, Random& random) {
  return least + random() % (most - least + 1);
}

// Every sub-cipher and each of Tiny's cases comes often, and so do both sides of the buffer's end.
std::size_t random_block_bits(std::size_t buffer_bits, Random& random) {
  const std::array<std::pair<std::size_t, std::size_t>, 8> ranges{
      {{0, 7}, {8, 36}, {35, 65}, {64, 129}, {128, 513}, {128, 513}, {512, 1100}, {512, 640}}};
  if (random() % 32 == 0) {
    return random() % 2 == 0 ? buffer_bits - 1 + random() % 3
                             : between(513, buffer_bits + buffer_bits / 4, random);
  }
  const auto [least, most] = ranges[random() % ranges.size()];
  return between(least, most, random);
}

std::optional<Table> table_in_core(const CoreShape& shape, const KeyMaterial& key,
                                   std::size_t block_bits) {
  const std::size_t key_bits = key.bits.value_or(8 * key.bytes.size());
  if (!shape.host_keys) {
    if (key_bits > most_key_bits) return std::nullopt;
    return expand_key(sub_cipher_for(block_bits), key.bytes, key_bits, shape.revision);
  }
  if (key.bytes.size() != table_bytes) return std::nullopt;
  Table table{};
  std::ranges::copy(load_little_endian(key.bytes, key_bits), table.begin());
  return table;
}

std::optional<std::string> size_refusal(const CoreShape& shape, std::size_t bits) {
  if (!shape.any_size()) {
    if (bits == shape.block_bits) return std::nullopt;
    return fmt::format("the design takes only blocks of {} bits; use block=any", shape.block_bits);
  }
  if (bits <= shape.buffer_bits) return std::nullopt;
  return fmt::format("the block is larger than the design's {} bits; buffer goes up to {}",
                     shape.buffer_bits, most_buffer_bits);
}

Parameter parameter_named(const std::string& name, const Design& so_far) {
  if (name == "block") return {name, "bits of a block", "128", {"128", "512", "any"}};
  if (name == "direction") return {name, "whether it decrypts", "encrypt", {"encrypt", "both"}};
  if (name == "revision") {
    const std::string& keys = so_far.setting("keys");
    return {name, "the key schedule", "1999",
            keys == "host" ? Strings{"1999"} : Strings{"1999", "1998"}, "keys=" + keys};
  }

  const std::string& block = so_far.setting("block");
  const bool any_size = block == "any";
  const std::string condition = "block=" + block;
  if (name == "buffer") {
    return {name, "bits of the largest block", any_size ? "4096" : block,
            any_size ? buffer_sizes() : Strings{block}, condition};
  }
  if (name == "stages") {
    return {name, "blocks in flight", "1", any_size ? Strings{"1"} : Strings{"1", "2", "4"},
            condition};
  }
  return {name, "who expands the key: the core, or the host", "stored",
          any_size ? Strings{"stored"} : Strings{"stored", "host"}, condition};
}

Strings catalogue() {
  return {"hpc",
          "hpc:keys=host",
          "hpc:direction=both",
          "hpc:stages=2,direction=both,keys=host",
          "hpc:stages=4",
          "hpc:stages=4,keys=host",
          "hpc:stages=4,direction=both,keys=host",
          "hpc:block=512",
          "hpc:block=512,direction=both,keys=host",
          "hpc:block=512,stages=4,keys=host",
          "hpc:block=512,stages=4,direction=both",
          "hpc:block=any",
          "hpc:block=any,direction=both",
          "hpc:block=any,direction=both,revision=1998"};
}

CoreTraits traits_of(const Design& design) {
  const CoreShape shape = shape_of(design);
  CoreTraits traits{.blocks_in_flight = shape.stages,
                    .decrypts = shape.both_directions,
                    .wipe_cycles = shape.wipe_cycles(),
                    .keys_of_any_bit_length = !shape.host_keys,
                    .key_is_table = shape.host_keys,
                    .slow_keys = !shape.host_keys};
  if (!shape.any_size()) traits.block_bytes = shape.block_bits / 8;
  if (shape.host_keys) traits.key_bytes = table_bytes;
  return traits;
}

HdlDesign rtl_of(const Design& design, const fs::path& rtl_folder) {
  const CoreShape shape = shape_of(design);
  HdlDesign hdl;
  if (shape.any_size()) {
    hdl.top = "rf_hpc_any";
    hdl.parameters = {{"BufferBits", shape.buffer_bits}};
  } else {
    hdl.top = "rf_hpc";
    hdl.parameters = {
        {"BlockBits", shape.block_bits}, {"Stages", shape.stages}, {"HostKeys", shape.host_keys}};
  }
  hdl.parameters.emplace_back("BothDirections", shape.both_directions);
  hdl.parameters.emplace_back("Revision", std::stoi(design.setting("revision")));
  for (const auto& part : parts_of(shape)) {
    hdl.files.push_back(rtl_folder / fmt::format("hpc/rf_hpc{}.sv", part));
  }
  return hdl;
}

std::unique_ptr<Core> model_of(const Design& design) { return make_model(shape_of(design)); }

// Now and then it is one that the core must refuse.
Bytes random_key(const Design& design, Random& random) {
  const bool unusual = random() % 8 == 0;
  if (shape_of(design).host_keys) {
    const std::array<std::size_t, 4> wrong_words{1, 255, 257, 512};
    return random_bytes(unusual ? 8 * wrong_words[random() % 4] : table_bytes, random);
  }
  const std::size_t most_bytes = most_key_bits / 8;
  return random_bytes(unusual ? between(most_bytes - 1, most_bytes + 1, random) : random() % 66,
                      random);
}

Message random_message(const Design& design, Random& random) {
  const CoreShape shape = shape_of(design);
  const std::size_t bits =
      shape.any_size() ? random_block_bits(shape.buffer_bits, random) : shape.block_bits;
  return {.data = random_bytes(bytes_in(bits), random),
          .tweak = random_bytes(spice_bytes, random),
          .bits = bits};
}

std::optional<Bytes> result_of(const Design& design, const KeyMaterial& key,
                               const Message& message) {
  const CoreShape shape = shape_of(design);
  const std::size_t bits = block_bits_of(message);
  const std::optional<Table> table = table_in_core(shape, key, bits);
  if (!table || size_refusal(shape, bits)) return std::nullopt;

  Bytes result(message.data.size());
  const auto run = message.decrypt ? decrypt : encrypt;
  run(*table, load_spice(message.tweak), bits, message.data, result, 0);
  result.resize(sizeof(Word) * std::max<std::size_t>(1, words_in(bits)));
  return result;
}

std::optional<std::string> refusal_of(const Design& design, const KeyMaterial& key,
                                      const Message& message, const std::string& revision) {
  const CoreShape shape = shape_of(design);
  if (key.variant != 0) return "no core has backup; use --on reference or --on cpu";
  if (auto reason = size_refusal(shape, block_bits_of(message))) return reason;
  if (shape.host_keys) return std::nullopt;

  if (key.bits > most_key_bits) {
    return fmt::format("the design expands keys of at most {} bits; {}", most_key_bits,
                       shape.any_size() ? "use --on reference or --on cpu" : "add keys=host");
  }
  if (revision != design.setting("revision")) {
    return "the design has the other key schedule; give it revision=" + revision;
  }
  return std::nullopt;
}

KeyMaterial key_to_send(const Design& design, const KeyMaterial& key, const std::string& revision) {
  const CoreShape shape = shape_of(design);
  if (!shape.host_keys) return key;
  const Table table = expand_key(sub_cipher_for(shape.block_bits), key.bytes,
                                 key.bits.value_or(8 * key.bytes.size()), revision_named(revision));
  Bytes bytes(table_bytes);
  store_little_endian(table, 8 * table_bytes, bytes);
  return {bytes};
}

}  // namespace

const Hardware& cores() {
  static const Hardware hardware{
      .parameter_names = {"block", "buffer", "stages", "direction", "keys", "revision"},
      .parameter = parameter_named,
      .catalogue = catalogue(),
      .traits = traits_of,
      .rtl = rtl_of,
      .cycle_model = model_of,
      .state_fields = {{"operation_q"}, {"wiping_q"}, {"flushing_q"}, {"lap_q"}},
      .proofs = plan_proofs,
      .random_key = random_key,
      .random_message = random_message,
      .result = result_of,
      .refusal = refusal_of,
      .key_to_send = key_to_send};
  return hardware;
}

}  // namespace roundfold::hpc
