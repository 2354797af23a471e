#include "algorithms/hpc/number_range.hpp"

#include <fmt/format.h>
#include <openssl/bn.h>
#include <openssl/crypto.h>

#include "support/error.hpp"

namespace roundfold {
namespace {

using Number = std::shared_ptr<BIGNUM>;

// With good arguments, OpenSSL fails only for want of memory.
void require(bool succeeded) {
  if (!succeeded) throw std::bad_alloc();
}

Number owned(BIGNUM* number) {
  require(number != nullptr);
  return {number, BN_clear_free};
}

Number parse_decimal(std::string_view text) {
  const std::string digits(trim(text));
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) {
    throw InputError("expected a whole number in decimal digits, not " + excerpt(digits));
  }
  if (digits.size() > NumberRange::most_digits) {
    throw InputError(fmt::format("a number has at most {} digits", NumberRange::most_digits));
  }
  BIGNUM* number = nullptr;
  BN_dec2bn(&number, digits.c_str());
  return owned(number);
}

Number difference(const BIGNUM* a, const BIGNUM* b) {
  Number result = owned(BN_new());
  require(BN_sub(result.get(), a, b) == 1);
  return result;
}

Bytes little_endian(const Number& number, int size) {
  Bytes bytes(size);
  BN_bn2lebinpad(number.get(), bytes.data(), size);
  return bytes;
}

}  // namespace

NumberRange::NumberRange(std::string_view text) {
  const std::size_t dots = text.find("..");
  const bool has_ends = dots != std::string_view::npos;
  lowest_ = parse_decimal(has_ends ? text.substr(0, dots) : "0");
  span_ = difference(parse_decimal(has_ends ? text.substr(dots + 2) : text).get(),
                     has_ends ? lowest_.get() : BN_value_one());
  if (BN_is_negative(span_.get()) != 0) throw InputError("the range is empty");
  largest_block_ = little_endian(span_, BN_num_bytes(span_.get()));
}

std::uint64_t NumberRange::block_bits() const { return BN_num_bits(span_.get()); }

Bytes NumberRange::block_of(std::string_view digits) const {
  const Number above_lowest = difference(parse_decimal(digits).get(), lowest_.get());
  if (BN_is_negative(above_lowest.get()) != 0 || BN_cmp(above_lowest.get(), span_.get()) > 0) {
    throw InputError(fmt::format("{} is not from {} to {}", excerpt(trim(digits)), digits_of({}),
                                 digits_of(largest_block_)));
  }
  return little_endian(above_lowest, BN_num_bytes(span_.get()));
}

std::string NumberRange::digits_of(const Bytes& block) const {
  const Number number = owned(BN_lebin2bn(block.data(), static_cast<int>(block.size()), nullptr));
  require(BN_add(number.get(), number.get(), lowest_.get()) == 1);
  const std::shared_ptr<char> text(BN_bn2dec(number.get()), [](char* own) { OPENSSL_free(own); });
  require(text != nullptr);
  return text.get();
}

}  // namespace roundfold
