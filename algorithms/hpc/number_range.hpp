// A range of whole numbers of any size, and its members as blocks of HPC.
#pragma once

#include <memory>
#include <string>

#include "support/text.hpp"

struct bignum_st;

namespace roundfold {

class NumberRange {
 public:
  static constexpr std::size_t most_digits = 10'000;

  // "N" is the numbers from 0 to N - 1, and "LOW..HIGH" has both its ends. Throws InputError.
  explicit NumberRange(std::string_view text);

  // A block is a member less the lowest one, little-endian.
  [[nodiscard]] std::uint64_t block_bits() const;
  [[nodiscard]] const Bytes& largest_block() const { return largest_block_; }

  // Throws InputError unless the decimal number is a member.
  [[nodiscard]] Bytes block_of(std::string_view digits) const;
  [[nodiscard]] std::string digits_of(const Bytes& block) const;

 private:
  std::shared_ptr<bignum_st> lowest_;
  std::shared_ptr<bignum_st> span_;  // the highest less the lowest
  Bytes largest_block_;
};

}  // namespace roundfold
