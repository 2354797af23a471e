// What hash, encrypt and decrypt read from their flags in the same way. All throw InputError.
#pragma once

#include "app/cli/commands/commands.hpp"
#include "roundfold/skein.hpp"

namespace roundfold {

// Weak keys and lossy inputs are refused only for new output, so that what is stored still opens.
enum class Purpose { new_output, stored_input };

inline Purpose purpose_of(bool reads_back) {
  return reads_back ? Purpose::stored_input : Purpose::new_output;
}

// Refuses any flag that was given and is not one of these. `subject` is what does not take it.
void allow_only(const Arguments& arguments, const Strings& flags, const std::string& subject);

// From --key or --key-file, if either is given.
std::optional<Bytes> given_key(const Arguments& arguments, Purpose purpose);
Bytes required_key(const Arguments& arguments, Purpose purpose);

// The error for a key whose length is not `wanted`.
InputError wrong_key_length(const Arguments& arguments, const Bytes& key,
                            const std::string& wanted);

// Empty if the flag was not given.
Bytes hex_option(const Arguments& arguments, const std::string& flag);

// Also throws ToolError, if this processor lacks it.
Tier chosen_tier(const Arguments& arguments);

std::string chosen_revision(const Arguments& arguments, const std::string& algorithm);

// Holds the bytes that its options refer to.
class SkeinArguments {
 public:
  SkeinArguments(const Arguments& arguments, const std::string& algorithm, Purpose purpose);

  [[nodiscard]] SkeinOptions options(std::uint64_t digest_bits) const;

 private:
  std::size_t state_bits_;
  ThreefishRevision revision_;
  Bytes key_;
  Bytes personalization_;
  Bytes public_key_;
  Bytes key_identifier_;
  Bytes nonce_;
};

}  // namespace roundfold
