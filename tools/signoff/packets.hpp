// Random AXI4-Stream packets, good and bad, with the answers that the datasheet promises.
#pragma once

#include "verif/buses/core_facts.hpp"

namespace roundfold::signoff {

struct StreamBeat {
  Bytes data;  // a whole beat; what is not kept is noise
  std::uint64_t keep;
  Bytes user;
};

struct Packet {
  std::vector<StreamBeat> beats;
  std::size_t id = 0;
  Bytes answer;
  bool is_error = false;
  bool has_bad_beat = false;
};

// For a design whose beats have up to 32 bytes.
Packet random_packet(const Design& design, const CoreFacts& core, const KeyMaterial& key,
                     Random& random);

}  // namespace roundfold::signoff
