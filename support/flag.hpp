// Flags that keep their names, for messages. They suit a flag that another rules out, or whose
// legal values depend on the rest of the command. The command line fills them in.
#pragma once

#include <optional>

#include "support/error.hpp"
#include "support/text.hpp"

namespace roundfold {

struct Flag {
  std::string name{};
  bool is_given = false;

  explicit operator bool() const { return is_given; }
};

// One that takes a value. Its functions throw an InputError that starts with its name.
struct TextFlag : Flag {
  std::string text{};

  template <typename Parse>
  [[nodiscard]] auto parsed(const Parse& parse) const {
    return at_place(name, [&] { return parse(text); });
  }

  [[nodiscard]] std::optional<std::uint64_t> number(std::uint64_t least, std::uint64_t most) const;

  // Empty if it is not given.
  [[nodiscard]] Bytes hex() const { return parsed(parse_hex); }
};

using FlagList = std::vector<const Flag*>;

// The first by name of those that are given, or null.
const Flag* first_given(const FlagList& flags);

// Throws InputError if any is given, other than those `allowed`. `subject` is what does not take
// it.
void refuse_flags(FlagList flags, const std::string& subject, const FlagList& allowed = {});

}  // namespace roundfold
