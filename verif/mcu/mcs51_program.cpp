#include "verif/mcu/mcs51_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "verif/record/random.hpp"

namespace roundfold::mcu::mcs51 {
namespace {

constexpr std::size_t most_bytes_per_update = 512;
constexpr std::size_t measured_blocks = 8;
constexpr Pointer kernels_xdata{Space::xdata, external_start};

Bytes part_of(const Bytes& bytes, std::size_t start, std::size_t most) {
  const auto part = std::span(bytes).subspan(start, std::min(most, bytes.size() - start));
  return {part.begin(), part.end()};
}

std::int64_t total_cycles(std::span<const CallRecord> calls) {
  std::int64_t total = 0;
  for (const CallRecord& call : calls) total += call.cycles;
  return total;
}

double mean_cycles(std::span<const CallRecord> calls) {
  return static_cast<double>(total_cycles(calls)) / static_cast<double>(calls.size());
}

void require(bool condition, const std::string& algorithm, const std::string& what) {
  if (!condition) throw InputError(fmt::format("the 8052's {} takes {}", algorithm, what));
}

}  // namespace

SimulatedKernel::SimulatedKernel(const Cache& cache, const Kernel& kernel, const Files& files)
    : kernel_(kernel),
      algorithm_(kernel.algorithm->name),
      block_bytes_(kernel.algorithm->block_bytes) {
  Strings basic{name("encrypt")};
  if (kernel_.has_set_key) basic.push_back(name("set_key"));
  if (is_hash()) basic = {name("init"), name("update"), name("final")};
  Strings whole = basic;
  whole.push_back(name(is_hash() ? "init_mac" : "decrypt"));

  const auto images = build_images(cache, files, {whole, basic});
  whole_ = images[0];
  basic_ = images[1];
  if (kernel.is_in_c()) conditions_.most_instructions *= 20;
}

void SimulatedKernel::check_sizes(const Bytes& key, const Bytes& tweak, const Bytes& blocks) const {
  require(!is_hash(), algorithm_, "a message to hash");
  KeyRule lengths = kernel_.algorithm->keys;
  lengths.most_bytes = std::min(lengths.most_bytes, most_key_bytes);
  require(lengths.allows(key.size()), algorithm_, "a key of " + lengths.describe() + " bytes");
  require(tweak.size() == tweak_bytes(), algorithm_,
          fmt::format("a tweak of {} bytes", tweak_bytes()));
  require(blocks.size() % block_bytes_ == 0, algorithm_,
          fmt::format("whole blocks of {} bytes", block_bytes_));
}

Bytes SimulatedKernel::crypt(const Bytes& key, const Bytes& tweak, bool decrypt,
                             const Bytes& blocks) {
  check_sizes(key, tweak, blocks);
  return crypt_in(whole_, key, tweak, decrypt, blocks);
}

Bytes SimulatedKernel::crypt_in(const Image& image, const Bytes& key, const Bytes& tweak,
                                bool decrypt, const Bytes& blocks) {
  const auto buffer = [&](const std::string& ending, Space space = Space::idata) {
    return Pointer{space, image.address_of(name(ending))};
  };
  const bool remembers_key = kernel_.has_slow_keys && &image == &whole_;
  const bool knows_key = remembers_key && last_key_ && last_key_->key == key;

  Session session(image, conditions_);
  if (knows_key) {
    session.write(kernels_xdata, last_key_->external_ram);
  } else if (kernel_.has_set_key) {
    session.write(free_xdata, key);
    session.call(name("set_key"), {free_xdata.as_argument(), number_argument(key.size(), 1)});
  } else {
    session.write(buffer("key"), key);
    session.write(buffer(kernel_.tweak_name), tweak);
  }
  if (kernel_.has_set_key && !tweak.empty()) {
    session.write(buffer(kernel_.tweak_name, Space::xdata), tweak);
  }
  for (std::size_t at = 0; at < blocks.size(); at += block_bytes_) {
    session.write(buffer("block"), part_of(blocks, at, block_bytes_));
    session.call(name(decrypt ? "decrypt" : "encrypt"));
    session.read(buffer("block"), block_bytes_);
  }
  if (remembers_key) session.read(kernels_xdata, image.external_bytes);

  SessionRecord record = session.play();
  last_calls_ = record.calls;
  if (remembers_key) {
    last_key_ = {key, record.reads.back()};
    record.reads.pop_back();
  }
  Bytes result;
  for (const Bytes& block : record.reads) result.insert(result.end(), block.begin(), block.end());
  return result;
}

Bytes SimulatedKernel::hash(const Bytes& key, const Bytes& message, std::size_t digest_bytes) {
  require(is_hash(), algorithm_, "blocks to encrypt or decrypt");
  require(key.size() <= most_key_bytes, algorithm_,
          fmt::format("a key of at most {} bytes", most_key_bytes));
  require(digest_bytes >= 1 && digest_bytes <= block_bytes_, algorithm_,
          fmt::format("a digest length of 1 to {} bytes", block_bytes_));
  return hash_in(whole_, key, message, digest_bytes, most_bytes_per_update);
}

Bytes SimulatedKernel::hash_in(const Image& image, const Bytes& key, const Bytes& message,
                               std::size_t digest_bytes, std::size_t bytes_per_update) {
  const Bytes pointer = free_xdata.as_argument();
  Session session(image, conditions_);
  if (key.empty()) {
    session.call(name("init"), {number_argument(digest_bytes, 1)});
  } else {
    session.write(free_xdata, key);
    session.call(name("init_mac"),
                 {number_argument(digest_bytes, 1), pointer, number_argument(key.size(), 1)});
  }
  for (std::size_t at = 0; at < message.size(); at += bytes_per_update) {
    const Bytes part = part_of(message, at, bytes_per_update);
    session.write(free_xdata, part);
    session.call(name("update"), {pointer, number_argument(part.size(), 2)});
  }
  session.call(name("final"), {pointer});
  session.read(free_xdata, digest_bytes);

  const SessionRecord record = session.play();
  last_calls_ = record.calls;
  return record.reads.front();
}

std::int64_t SimulatedKernel::last_cycles() const { return total_cycles(last_calls_); }

Figures SimulatedKernel::measure() {
  Random random(1);
  const auto draw = [&](std::size_t count) { return uniform_bytes(count, random); };
  Figures figures{.flash_bytes = basic_.flash_bytes};
  if (is_hash()) {
    // After `init`, the first update only fills the block.
    hash_in(basic_, {}, draw((measured_blocks + 1) * block_bytes_), block_bytes_, block_bytes_);
    figures.cycles_per_block = mean_cycles(std::span(last_calls_).subspan(2, measured_blocks));
  } else {
    const Bytes key = draw(block_bytes_);
    const Bytes tweak = draw(tweak_bytes());
    const Bytes blocks = draw(measured_blocks * block_bytes_);
    crypt_in(whole_, key, tweak, true, blocks);
    figures.decrypt_cycles_per_block = mean_cycles(std::span(last_calls_).last(measured_blocks));
    crypt_in(basic_, key, tweak, false, blocks);
    figures.cycles_per_block = mean_cycles(std::span(last_calls_).last(measured_blocks));
    if (kernel_.has_set_key) figures.key_setup_cycles = last_calls_.front().cycles;
  }
  figures.stack_bytes = std::ranges::max(last_calls_, {}, &CallRecord::stack_bytes).stack_bytes;
  figures.ram_bytes = figures.stack_bytes +
                      static_cast<std::int64_t>(basic_.variables.count() + basic_.external_bytes);
  return figures;
}

}  // namespace roundfold::mcu::mcs51
