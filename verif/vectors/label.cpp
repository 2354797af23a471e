#include "verif/vectors/label.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace roundfold {
namespace {

bool is_decimal_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }

// Standards and libraries disagree on these.
constexpr auto other_spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {" sha 160 ", " sha 1 "},
    {" sha 224 ", " sha 2 224 "},
    {" sha 256 ", " sha 2 256 "},
    {" sha 384 ", " sha 2 384 "},
    {" sha 512 ", " sha 2 512 "},
    {" keccak 1600 ", " keccak "},
    {" rijndael ", " aes "},
    {" sms 4 ", " sm 4 "},
    {" 3 des ", " tdes "},
    {" tripledes ", " tdes "},
    {" triple des ", " tdes "},
});

struct NameParts {
  Strings words;  // with the numbers of versions
  std::vector<std::uint64_t> sizes;
};

NameParts parts_of_name(std::string_view name) {
  constexpr std::uint64_t least_size = 32;
  constexpr std::size_t most_size_digits = 9;
  NameParts parts;
  const std::string spelling = usual_spelling(name);
  for (const std::string_view part : split(spelling, ' ')) {
    if (part.empty()) continue;
    const bool is_number = is_decimal_digit(part.front()) && part.size() <= most_size_digits;
    const std::uint64_t number = is_number ? std::stoul(std::string(part)) : 0;
    if (number >= least_size) {
      parts.sizes.push_back(number);
    } else {
      parts.words.emplace_back(part);
    }
  }
  return parts;
}

// A number that follows would make it another algorithm, as BLAKE2 is not BLAKE.
bool has_run_of_words(const Strings& words, const std::string& wanted) {
  for (auto first = words.begin(); first != words.end(); ++first) {
    std::string run;
    for (auto last = first; last != words.end(); ++last) {
      run += *last;
      if (run == wanted) return last + 1 == words.end() || !is_decimal_digit(last[1].front());
    }
  }
  return false;
}

// Removes "(A,B)" from the end of `name`.
Strings take_arguments(std::string& name) {
  const std::size_t open = name.find('(');
  if (open == std::string::npos || !name.ends_with(')')) return {};
  const std::string inside = name.substr(open + 1, name.size() - open - 2);
  name.erase(open);
  Strings arguments;
  for (const auto argument : split(inside, ',')) arguments.emplace_back(trim(argument));
  return arguments;
}

}  // namespace

Label parse_label(std::string_view text) {
  Label label{.text = std::string(trim(text))};
  Strings parts;
  for (const std::string_view part : split(label.text, '/')) {
    // SHA-512/256 is one name.
    if (parts.size() == 1 && !part.empty() && is_decimal_digit(part.front())) {
      parts.back().append("/").append(part);
    } else {
      parts.emplace_back(trim(part));
    }
  }
  parts.resize(3);
  label.name = parts[0];
  label.mode = lower(parts[1]);
  label.padding = lower(parts[2]);
  label.arguments = take_arguments(label.name);

  if (contains({"ctr-be", "ctr"}, lower(label.name)) && !label.arguments.empty()) {
    label.mode = "ctr";
    label.name = label.arguments.front();
    if (label.arguments.size() > 1) label.counter_bytes = label.arguments.back();
    label.arguments = take_arguments(label.name);
  }
  if (lower(label.name).starts_with("acvp-")) label.name.erase(0, label.name.find('-') + 1);
  for (const std::string mode : {"ecb", "cbc", "ctr", "xts"}) {
    if (!label.mode.empty() || !lower(label.name).ends_with("-" + mode)) continue;
    label.mode = mode;
    label.name.erase(label.name.rfind('-'));
  }
  return label;
}

std::string usual_spelling(std::string_view name) {
  std::string spelling = " ";
  for (const char letter : lower(name) + " ") {
    const bool is_separator = std::isalnum(static_cast<unsigned char>(letter)) == 0;
    const bool starts_part = is_decimal_digit(letter) != is_decimal_digit(spelling.back());
    if ((is_separator || starts_part) && spelling.back() != ' ') spelling += ' ';
    if (!is_separator) spelling += letter;
  }
  for (const auto& [other, usual] : other_spellings) spelling = replace_all(spelling, other, usual);
  return std::string(trim(spelling));
}

std::vector<std::uint64_t> sizes_in(std::string_view name) { return parts_of_name(name).sizes; }

bool names_algorithm(const Label& label, std::string_view algorithm) {
  const NameParts theirs = parts_of_name(label.name);
  const NameParts ours = parts_of_name(algorithm);
  const auto [their_size, our_size] = std::ranges::mismatch(theirs.sizes, ours.sizes);
  const bool sizes_agree = their_size == theirs.sizes.end() || our_size == ours.sizes.end();
  return sizes_agree && has_run_of_words(ours.words, join(theirs.words, ""));
}

}  // namespace roundfold
