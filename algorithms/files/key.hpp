// The key that a command line gives.
#pragma once

#include "support/flag.hpp"

namespace roundfold {

// Weak keys and lossy inputs are refused only for new output, so that what is stored still opens.
enum class Purpose { new_output, stored_input };

inline Purpose purpose_of(bool reads_back) {
  return reads_back ? Purpose::stored_input : Purpose::new_output;
}

struct KeyFlags {
  TextFlag digits;
  TextFlag file;
  TextFlag format;

  // Without a format the key is the file's bytes, unless the file looks typed and the key is for
  // new output. These throw InputError.
  [[nodiscard]] std::optional<Bytes> if_given(Purpose purpose) const;
  [[nodiscard]] Bytes required(Purpose purpose) const;

  // The error for a key whose length is not `wanted`.
  [[nodiscard]] InputError wrong_length(const Bytes& key, const std::string& wanted) const;
};

// Whether it is text in some encoding, as fewer than 1 in 100,000 random keys of 16 bytes are.
bool looks_typed(std::string_view content);

}  // namespace roundfold
