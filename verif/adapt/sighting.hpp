// The first step of a search: give the core one message, and look for the answer on every output,
// in every order and on every clock. That needs no knowledge of when the core is done.
#pragma once

#include "verif/own/trial.hpp"

namespace roundfold {

struct Sighting {
  PortMap map;         // with its output and orders
  std::size_t clocks;  // from the last beat to the answer
};

class Lookout {
 public:
  explicit Lookout(TrialBench& bench);

  // It waits `window` clocks for a key, and as many for the answer.
  std::optional<Sighting> sight(const PortMap& wiring, std::size_t window);

  // The best of what was seen that was not the answer, if anything was.
  [[nodiscard]] const std::string& near_miss() const { return near_miss_; }

 private:
  struct Seen {
    std::string port;
    ByteLayout layout;
    std::size_t clocks;
  };

  // The start of an answer as it would pass over one output.
  struct Image {
    ByteLayout layout;
    std::string mistake;  // empty for the right answer
  };
  using Images = std::map<Bytes, Image>;

  [[nodiscard]] std::vector<PortMap> formats(const PortMap& wiring) const;
  [[nodiscard]] TrialCase first_case(const PortMap& map) const;
  const std::map<std::string, Images>& images_of(const TrialCase& trial);
  std::optional<Seen> watch(PortMap map, const TrialCase& trial, std::size_t window);
  std::optional<Sighting> with_orders(PortMap map, TrialCase trial, Seen seen, std::size_t window);

  TrialBench& bench_;
  const Design& kind_;
  Strings outputs_;
  std::map<Bytes, std::map<std::string, Images>> images_;  // by answer, and then by output
  std::string near_miss_;
};

}  // namespace roundfold
