// The way from a name, and the files that a user gives with it, to a record.
#pragma once

#include "app/measure/row.hpp"
#include "verif/model/own_record.hpp"

namespace roundfold {

// With neither, the algorithm is ours.
struct OwnAlgorithm {
  Strings model{};
  Strings vectors{};
  ReadOptions reading{};  // of those

  [[nodiscard]] bool is_given() const { return !model.empty() || !vectors.empty(); }

  // It runs no tool. Throws InputError.
  [[nodiscard]] Origin origin(const std::string& name) const;
};

// All of these throw InputError, and those that compile a model also ModelError and CheckFailure.

// In lower case.
std::string checked_own_name(std::string_view name);

// `remedy` says what to do if it is the user's own.
[[noreturn]] void refuse_unknown_algorithm(const std::string& name, const std::string& remedy);

// The model's record, or without one ours. The second also holds a model that has the name of one
// of ours to that algorithm's known answers.
const Algorithm& unproven_algorithm(const std::string& name, const Strings& model);
const Algorithm& algorithm_of(const std::string& name, const Strings& model);

// Makes a design of the user's core from its kind.
using AsOwn = std::function<Design(const Design& kind)>;

// `kind` is such as aes-128:direction=both. With vectors alone, the second has the core pass them.
Design unproven_design(std::string_view kind, const OwnAlgorithm& own, const AsOwn& as_own);
Design design_of_own(std::string_view kind, const OwnAlgorithm& own, const OwnCore& core);

// That `kat` has seen a core pass these files, so that later commands need not name them again.
void remember_vectors(const std::string& name, const OwnCore& core, const OwnAlgorithm& own);
OwnAlgorithm remembered_vectors(const std::string& name, const OwnCore& core);

// Says in a row where its algorithm came from, if that is a user's.
void describe_origin(const Algorithm& record, Row& row);

// What such a row says of it.
OwnAlgorithm own_algorithm_in(const Row& row);
std::string origin_sha256(const Row& row);  // empty for one of ours

}  // namespace roundfold
