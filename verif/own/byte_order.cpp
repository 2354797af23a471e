#include "verif/own/byte_order.hpp"

#include <algorithm>
#include <array>

namespace roundfold {
namespace {

constexpr std::string_view reflected_suffix = "-reflected";

// The steps are taken in the order of these fields.
struct OrderRule {
  std::string_view name;
  bool transposes;         // the value is four rows, which it fills a column at a time
  std::size_t word_bytes;  // the bytes of each word are reversed
  bool reverses;           // and then all of them
};

constexpr auto order_rules = std::to_array<OrderRule>({{"little", false, 1, false},
                                                       {"big", false, 1, true},
                                                       {"swapped-32", false, 4, false},
                                                       {"reversed-32", false, 4, true},
                                                       {"swapped-64", false, 8, false},
                                                       {"reversed-64", false, 8, true},
                                                       {"swapped-16", false, 2, false},
                                                       {"reversed-16", false, 2, true},
                                                       {"little-rows", true, 1, false},
                                                       {"big-rows", true, 1, true}});

const OrderRule& rule_of(const ByteLayout& layout) {
  std::string_view name = layout.order;
  if (layout.is_reflected()) name.remove_suffix(reflected_suffix.size());
  return *std::ranges::find(order_rules, name, &OrderRule::name);
}

std::uint8_t reflected(std::uint8_t byte) {
  unsigned result = 0;
  for (unsigned bit = 0; bit < 8; ++bit) result |= (byte >> bit & 1U) << (7 - bit);
  return static_cast<std::uint8_t>(result);
}

}  // namespace

const Strings& byte_orders() {
  static const Strings names = [] {
    Strings all;
    for (const std::string_view suffix : {std::string_view(), reflected_suffix}) {
      for (const OrderRule& rule : order_rules) all.emplace_back(rule.name).append(suffix);
    }
    return all;
  }();
  return names;
}

bool ByteLayout::is_reflected() const { return order.ends_with(reflected_suffix); }

bool ByteLayout::suits(std::size_t bytes) const {
  const OrderRule& rule = rule_of(*this);
  return bytes % (rule.transposes ? 4 : rule.word_bytes) == 0;
}

std::vector<std::size_t> ByteLayout::places(std::size_t bytes, std::size_t port_bytes) const {
  const OrderRule& rule = rule_of(*this);
  const bool is_high =
      alignment == Alignment::natural ? rule.reverses : alignment == Alignment::high;
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < bytes; ++i) {
    std::size_t place = rule.transposes ? i % 4 * (bytes / 4) + i / 4 : i;
    place ^= rule.word_bytes - 1;
    if (rule.reverses) place = bytes - 1 - place;
    found.push_back(is_high ? place + port_bytes - bytes : place);
  }
  return found;
}

Bytes ByteLayout::on_port(const Bytes& value, std::size_t port_bytes) const {
  Bytes port(port_bytes);
  const auto where = places(value.size(), port_bytes);
  for (std::size_t i = 0; i < value.size(); ++i) port[where[i]] = value[i];
  if (is_reflected()) std::ranges::transform(port, port.begin(), reflected);
  return port;
}

Bytes ByteLayout::off_port(const Bytes& port, std::size_t bytes) const {
  Bytes value;
  for (const std::size_t place : places(bytes, port.size())) value.push_back(port[place]);
  if (is_reflected()) std::ranges::transform(value, value.begin(), reflected);
  return value;
}

std::vector<ByteLayout> byte_layouts(std::size_t bytes, std::size_t port_bytes) {
  std::vector<ByteLayout> layouts;
  for (const std::string& order : byte_orders()) {
    for (const Alignment alignment : {Alignment::natural, Alignment::low, Alignment::high}) {
      const ByteLayout layout{order, alignment};
      const auto is_same = [&](const ByteLayout& other) {
        return other.is_reflected() == layout.is_reflected() &&
               other.places(bytes, port_bytes) == layout.places(bytes, port_bytes);
      };
      if (layout.suits(bytes) && std::ranges::none_of(layouts, is_same)) layouts.push_back(layout);
    }
  }
  return layouts;
}

}  // namespace roundfold
