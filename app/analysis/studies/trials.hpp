// The sequences of the study of randomness, and their results in SP 800-22.
#pragma once

#include "app/analysis/studies/study.hpp"
#include "verif/stats/suite.hpp"
#include "verif/vectors/known_answer.hpp"

namespace roundfold::studies {

// Messages whose digests, joined in order, are one sequence.
struct MessageSet {
  struct Message {
    std::size_t offset;
    std::size_t bits;
  };

  std::string name;
  Bytes data{};
  std::vector<Message> messages{};
  std::string skipped_because{};  // if there are none
  std::string note{};
};

// All of them, whether or not their files were given. Throws InputError.
std::vector<MessageSet> message_sets(const Flags& flags);

struct Trial {
  std::string algorithm;
  std::string input;  // a set of messages, or "key-stream"
  std::size_t bits = 0;
  std::size_t ones = 0;
  stats::Results results{};
};

using Trials = std::vector<Trial>;

inline constexpr const char* key_stream_input = "key-stream";

// Each hash of that size on each set that is not skipped, and then each cipher. Throws
// CheckFailure.
Trials run_trials(const std::vector<MessageSet>& sets, std::size_t digest_bits, std::uint64_t seed,
                  int jobs);

}  // namespace roundfold::studies
