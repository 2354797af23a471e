// The record of an algorithm that only vector files describe.
#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "support/locations.hpp"
#include "verif/bench/driver.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/model/block_size.hpp"
#include "verif/model/own_record.hpp"
#include "verif/model/plain_record.hpp"
#include "verif/vectors/records.hpp"
#include "verif/vectors/vector_files.hpp"

namespace roundfold {
namespace {

// The core, given one message at a time at its own pace.
class QuietCore {
 public:
  void load(const Design& design) {
    core_ = load_rtl(design, verilate(Cache(cache_folder()), read_rtl(design), Tracing::off));
  }

  // A reset comes before each, so that nothing of one message can reach the next.
  Bytes answer(const Bytes& key, Message message, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    Driver driver(*core_);
    if (!key.empty()) driver.send_key(key);
    Bytes result = driver.exchange(std::move(message));
    cycles_ = driver.cycle();
    result.resize(bytes);
    return result;
  }

  [[nodiscard]] std::uint64_t last_cycles() const { return cycles_; }

 private:
  std::mutex mutex_;
  std::unique_ptr<Core> core_;
  std::uint64_t cycles_ = 0;
};

Implementation implementation_by(const std::shared_ptr<QuietCore>& core, const PlainShape& shape) {
  const auto cipher = [=](const Bytes& key, const Bytes& tweak) {
    const auto direction = [&](bool decrypt) {
      return modes::block_by_block(shape.block_bytes, [=](std::span<std::uint8_t> block) {
        const Message message{{block.begin(), block.end()}, tweak, decrypt};
        std::ranges::copy(core->answer(key, message, block.size()), block.begin());
      });
    };
    return modes::BlockCipher{shape.block_bytes, direction(false), direction(true)};
  };
  const auto hash = [=](const HashInput& input) {
    return core->answer({}, {.data = whole_message(input), .digest_bits = shape.digest_bits},
                        shape.digest_bits / 8);
  };
  return {.cipher = cipher, .hash = hash};
}

PlainShape shape_in_files(const std::string& name, const Origin& origin,
                          const ReadOptions& options) {
  std::optional<PlainShape> all;
  for (const auto& [file, text] : load_vector_files(origin.paths)) {
    const PlainShape shape = shape_in_file(text, file, name, options);
    if (!all) all = shape;
    if (shape.block_bytes != all->block_bytes || shape.digest_bits != all->digest_bits) {
      throw InputError(fmt::format("{} and {} have blocks or digests of different sizes",
                                   origin.paths.front().string(), file));
    }
    all->tweak_bytes = std::max(all->tweak_bytes, shape.tweak_bytes);
    append(all->key_lengths, shape.key_lengths);
  }
  std::ranges::sort(all.value().key_lengths);
  const auto repeated = std::ranges::unique(all->key_lengths);
  all->key_lengths.erase(repeated.begin(), repeated.end());
  return *all;
}

// Gives the record the first of these sizes that the core's ports allow.
Design core_with_block(Algorithm& record, const std::vector<std::size_t>& sizes,
                       const CoreOf& core_of) {
  std::exception_ptr first_refusal;
  for (const std::size_t bytes : sizes) {
    record.block_bytes = bytes;
    try {
      return core_of(record);
    } catch (const Error&) {
      if (!first_refusal) first_refusal = std::current_exception();
    }
  }
  std::rethrow_exception(first_refusal);
}

// A file does not tell the size of a hash's block, but the core's ports and its cycles do.
void find_hash_block(Algorithm& record, QuietCore& core, const CoreOf& core_of) {
  core.load(core_with_block(record, {64, 128, 136, 144, 104, 72, 32, 16, 8, 4}, core_of));
  const std::size_t period = block_bytes_by_work([&](std::size_t bytes) {
    core.answer({}, {.data = Bytes(bytes), .digest_bits = record.digest_bits}, 0);
    return core.last_cycles();
  });
  core.load(core_with_block(record, {period, record.block_bytes}, core_of));
}

}  // namespace

Origin read_vector_origin(const std::vector<fs::path>& files) {
  std::vector<fs::path> paths;
  FolderContent texts;
  for (const fs::path& file : files) {
    paths.push_back(fs::absolute(file).lexically_normal());
    texts[paths.back()] = read_text(file, vector_file_limits);
  }
  return Origin::of(Origin::vectors, paths, texts);
}

const Algorithm& record_of_vectors(const std::string& name, const Origin& origin,
                                   const ReadOptions& options, const CoreOf& core_of) {
  const PlainShape shape = shape_in_files(name, origin, options);
  const auto core = std::make_shared<QuietCore>();
  Implementation implementation = implementation_by(core, shape);
  if (shape.digest_bits == 0) {
    const Design design = core_of(new_plain_record(shape, origin, {}));
    implementation.decrypts = design.traits().decrypts;
    core->load(design);
  }
  Algorithm& record = new_plain_record(shape, origin, implementation);
  if (record.is_hash()) find_hash_block(record, *core, core_of);
  return record;
}

}  // namespace roundfold
