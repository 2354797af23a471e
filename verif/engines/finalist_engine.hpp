// The hashes of models/reference/finalists/, which have no Family: one piece of software is all of
// each.
#pragma once

#include "models/reference/finalists/hash.hpp"
#include "verif/engines/engine.hpp"

namespace roundfold {

// Where only an algorithm with cores and kernels will do. Throws an InputError that says why.
void refuse_finalist(const std::string& algorithm);

// `reference`, `cpu` and, for our own code, `cpu:portable` are all the same. Throws InputError.
EngineChoice parse_finalist_engine(const finalists::Hash& hash, const std::string& name);

std::unique_ptr<Engine> make_finalist_engine(const finalists::Hash& hash);
Kernel finalist_kernel(const finalists::Hash& hash);
std::vector<fs::path> finalist_sources(const finalists::Hash& hash);

KnownAnswers built_in_answers_of(const finalists::Hash& hash);

// A file in one of the SHA-3 competition's layouts. Throws InputError.
KnownAnswers read_answers_of(const finalists::Hash& hash, std::string_view text,
                             const std::string& file, const ReadOptions& options);

// Each throws InputError if the user asked for what the hash lacks. Empty and 0 ask for nothing.
void require_digest_bits(const finalists::Hash& hash, std::uint64_t bits);
void require_no_revision(const finalists::Hash& hash, const std::string& revision);

// Why the hash cannot take a message of this length, if so.
std::optional<std::string> length_refusal(const finalists::Hash& hash, std::uint64_t bits);

}  // namespace roundfold
