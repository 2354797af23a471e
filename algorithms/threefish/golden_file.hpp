// The layout of the Skein team's golden files, with or without their internal values.
#pragma once

#include "verif/vectors/known_answer.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold::skein {

bool is_golden_file(const VectorText& text);

// Records with the fields of the .rsp files. The section of each is its algorithm, which for a
// round-by-round listing is a Threefish. Throws InputError.
std::vector<Record> golden_records(const VectorText& text, const ReadOptions& options);

}  // namespace roundfold::skein
