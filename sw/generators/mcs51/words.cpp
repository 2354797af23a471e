#include "sw/generators/mcs51/words.hpp"

#include <algorithm>
#include <map>

namespace roundfold::generators::mcs51 {
namespace {

bool steps_on(const Operand& operand) { return operand.ends_with('+'); }

void use(Listing& out, const std::string& before, const Operand& operand, const char* after) {
  if (!steps_on(operand)) return out.op("{}{}{}", before, operand, after);
  out.op("{}{}{}", before, operand.substr(0, 3), after);
  out.op("inc {}", operand.substr(1, 2));
}

void add_or_subtract(Listing& out, Operation operation, const Operand& source, bool lowest) {
  if (operation == Operation::add) return read(out, lowest ? "add" : "addc", source);
  if (lowest) out.op("clr c");
  read(out, "subb", source);
}

bool carries(Operation operation) {
  return operation == Operation::add || operation == Operation::subtract;
}

// Zeros change nothing, unless they are copied or a carry may reach them.
std::vector<std::size_t> bytes_changed(Operation operation, const Word& source) {
  std::vector<std::size_t> bytes;
  for (std::size_t i = 0; i < source.size(); ++i) {
    const bool carried_into = carries(operation) && !bytes.empty();
    if (source[i] != zero || carried_into || operation == Operation::copy) bytes.push_back(i);
  }
  return bytes;
}

}  // namespace

Word word_at(const std::string& symbol, std::size_t offset, std::size_t bytes) {
  Word word;
  for (std::size_t i = 0; i < bytes; ++i) word.push_back(fmt::format("{}+{}", symbol, offset + i));
  return word;
}

Words words_at(const std::string& symbol, std::size_t count, std::size_t bytes) {
  Words words;
  for (std::size_t i = 0; i < count; ++i) words.push_back(word_at(symbol, i * bytes, bytes));
  return words;
}

Word constant_word(std::uint64_t value, std::size_t bytes) {
  Word word;
  for (; word.size() < bytes; value >>= 8) word.push_back(fmt::format("#0x{:02x}", value & 0xFF));
  return word;
}

Word word_behind(const std::string& pointer, std::size_t bytes) {
  return {bytes, "@" + pointer + "+"};
}

Word widened(const Operand& low_byte, std::size_t bytes) {
  Word word(bytes, zero);
  word.front() = low_byte;
  return word;
}

Word rotated_bytes(const Word& word, int count) {
  const int size = static_cast<int>(word.size());
  Word rotated = word;
  std::ranges::rotate(rotated, rotated.end() - (count % size + size) % size);
  return rotated;
}

Word shifted_bytes(const Word& word, int count) {
  Word shifted(word.size(), zero);
  for (int i = std::max(count, 0); i < std::ssize(word) + std::min(count, 0); ++i) {
    shifted[i] = word[i - count];
  }
  return shifted;
}

Operand direct(const Operand& operand) {
  const bool is_register = operand.size() == 2 && operand.front() == 'r';
  return is_register ? "a" + operand : operand;
}

void read(Listing& out, const char* mnemonic, const Operand& source) {
  use(out, fmt::format("{} a, ", mnemonic), source, "");
}

void write(Listing& out, const Operand& target) { use(out, "mov ", target, ", a"); }

void sweep(Listing& out, Word& word, const std::vector<std::size_t>& order, const ByteStep& step) {
  const Word before = word;
  for (std::size_t n = 0; n < order.size(); ++n) {
    read(out, n == 0 ? "mov" : "xch", before[order[n]]);
    step(order[n]);
    word[order[n]] = before[order[(n + 1) % order.size()]];
  }
  write(out, word[order.back()]);
}

void absorb(Listing& out, Operation operation, const Operand& target, bool lowest) {
  if (operation == Operation::exclusive_or) return out.op("xrl {}, a", direct(target));
  if (operation == Operation::inclusive_or) return out.op("orl {}, a", direct(target));
  if (operation == Operation::subtract) read(out, "xch", target);
  if (carries(operation)) add_or_subtract(out, operation, target, lowest);
  write(out, target);
}

void combine(Listing& out, Operation operation, Word& target, const Word& source,
             const ByteStep& after_byte) {
  if (!carries(operation)) return combine_in_place(out, operation, target, source);
  const auto order = bytes_changed(operation, source);
  sweep(out, target, order, [&](std::size_t i) {
    add_or_subtract(out, operation, source[i], i == order.front());
    if (after_byte) after_byte(i);
  });
}

void combine_in_place(Listing& out, Operation operation, const Word& target, const Word& source) {
  const auto order = bytes_changed(operation, source);
  for (const std::size_t i : order) {
    if (carries(operation)) {
      read(out, "mov", target[i]);
      add_or_subtract(out, operation, source[i], i == order.front());
      write(out, target[i]);
    } else if (operation == Operation::copy && source[i].starts_with('#')) {
      out.op("mov {}, {}", target[i], source[i]);
    } else {
      read(out, "mov", source[i]);
      absorb(out, operation, target[i], i == order.front());
    }
  }
}

void sum(Listing& out, const Word& target, const Word& first, const Word& second) {
  for (std::size_t i = 0; i < target.size(); ++i) {
    read(out, "mov", first[i]);
    add_or_subtract(out, Operation::add, second[i], i == 0);
    write(out, target[i]);
  }
}

void move_home(Listing& out, Words& words, const Words& homes) {
  std::map<Operand, Operand> moves;
  for (std::size_t w = 0; w < words.size(); ++w) {
    for (std::size_t i = 0; i < words[w].size(); ++i) {
      if (words[w][i] != homes[w][i]) moves[words[w][i]] = homes[w][i];
    }
  }
  const auto starts_a_chain = [&](const auto& move) {
    return std::ranges::none_of(moves,
                                [&](const auto& other) { return other.second == move.first; });
  };
  while (!moves.empty()) {
    // When only cycles are left, any start will do.
    const auto start = std::ranges::find_if(moves, starts_a_chain);
    Operand place = (start == moves.end() ? moves.begin() : start)->first;
    for (const char* mnemonic = "mov"; moves.contains(place); mnemonic = "xch") {
      read(out, mnemonic, place);
      place = moves.extract(place).mapped();
    }
    write(out, place);
  }
  words = homes;
}

}  // namespace roundfold::generators::mcs51
