#include "support/flag.hpp"

#include <fmt/format.h>

namespace roundfold {

std::optional<std::uint64_t> TextFlag::number(std::uint64_t least, std::uint64_t most) const {
  if (!is_given) return std::nullopt;
  return at_place(name, [&] { return parse_number(text, least, most); });
}

const Flag* first_given(const FlagList& flags) {
  const Flag* first = nullptr;
  for (const Flag* flag : flags) {
    if (flag->is_given && (first == nullptr || flag->name < first->name)) first = flag;
  }
  return first;
}

void refuse_flags(FlagList flags, const std::string& subject, const FlagList& allowed) {
  for (const Flag* flag : allowed) std::erase(flags, flag);
  if (const Flag* flag = first_given(flags)) {
    throw InputError(fmt::format("{} does not apply to {}", flag->name, subject));
  }
}

}  // namespace roundfold
