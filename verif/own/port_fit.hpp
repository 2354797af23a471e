// Holds a map against the ports that a core really has, and against what its algorithm needs.
#pragma once

#include "verif/bench/verilate.hpp"
#include "verif/own/port_map.hpp"
#include "verif/record/design.hpp"

namespace roundfold {

// Adds what a file may leave out: the rest of an AXI4-Stream, the length of key, and the padding.
PortMap with_defaults(PortMap map, const Design& kind, const RtlPorts& ports);

// One for each fault. A map with none has an AdapterShape.
Strings misfits(const PortMap& map, const Design& kind, const RtlPorts& ports);

std::size_t result_bytes_of(const Design& kind);

// What follows from a map. The adapter and the trials both go by it.
struct AdapterShape {
  AdapterShape(const PortMap& map, const Design& kind, const RtlPorts& ports);

  bool is_hash;
  std::size_t block_bytes;
  std::size_t beat_bytes;
  std::size_t key_port_bytes;
  std::size_t key_beat_bytes;
  std::size_t output_port_bytes;
  std::size_t result_beat_bytes;
  std::size_t result_beats;

  bool adds_empty_beat;  // since the count of a last beat cannot say that it is full
  bool each_block;       // is answered, and not only each message
  bool overlaps;         // a start need not wait for the last result
  bool by_edge;          // only a rise of done counts

  std::size_t reset_cycles;
  std::size_t key_cycles;
  std::size_t init_cycles;
  std::size_t rest;
  std::size_t interval;
};

}  // namespace roundfold
