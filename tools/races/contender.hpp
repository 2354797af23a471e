// What the benchmark times, and how each cipher's file takes part in it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "tools/peers/peers.hpp"

namespace roundfold::peers {

inline constexpr std::size_t message_bytes = 16384;

struct Contender {
  std::string name{};
  std::size_t bytes;  // that one run takes
  std::function<void()> run;
  std::function<bool()> is_right;  // asked once, before it is timed
  Tier tier = Tier::portable;      // that the processor must have
};

using Contenders = std::vector<Contender>;

// The median wall time of each contender that was run, by name.
using NsPerByte = std::map<std::string, double>;

inline Bytes counting_bytes(std::size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{1});
  return bytes;
}

Contenders hpc_contenders();
void print_hpc_ratios(const NsPerByte& times);

// The yardstick Y: libgcrypt's Serpent-CTR.
inline constexpr const char* yardstick_name = "serpent/ctr/libgcrypt";

}  // namespace roundfold::peers
