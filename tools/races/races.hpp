// One piece of work, done by each of our tiers and by the other libraries that can.
#pragma once

#include "tools/races/contender.hpp"

namespace roundfold::peers {

struct Race {
  std::string name;   // its contenders are NAME/TIER and NAME/PEER
  std::string title;  // in the table
  const Peer* rival;  // whose speed is 1
  Contenders contenders{};
  bool is_timed_by_the_call = false;  // and not by the byte

  void add(std::string_view runner, Contender contender) {
    contender.name = name + "/" + std::string(runner);
    contenders.push_back(std::move(contender));
  }
};

using Races = std::vector<Race>;

Races cipher_races();
Races skein_races();

// In Markdown, as the manual shows it.
void print_race_tables(const Races& races, const NsPerByte& times);

}  // namespace roundfold::peers
