// What a model says of itself, and a first trial of whether it keeps its word.
#pragma once

#include "verif/model/model_process.hpp"
#include "verif/vectors/any_file.hpp"

namespace roundfold {

struct ModelShape {
  PlainShape plain;  // with its lengths of key in the model's order
  std::size_t context_bytes;
  bool decrypts;
};

// Throws ModelError if the model is incomplete or has another name, and CheckFailure if it fails
// the trial.
ModelShape examine_model(ModelProcess& process, const std::string& name, const std::string& label);

}  // namespace roundfold
