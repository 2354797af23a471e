// Where the bytes of a value lie on a port of someone else's core.
#pragma once

#include <optional>

#include "support/text.hpp"

namespace roundfold {

// The commonest first.
const Strings& byte_orders();

enum class Alignment { natural, low, high };

struct ByteLayout {
  std::string order = "little";
  Alignment alignment = Alignment::natural;  // on a port that is wider than the value

  // Whether the bits within each byte are in reverse order.
  [[nodiscard]] bool is_reflected() const;

  // Whether a value of this length can be in this order.
  [[nodiscard]] bool suits(std::size_t bytes) const;

  // For each byte of the value, the byte of the port that holds it.
  [[nodiscard]] std::vector<std::size_t> places(std::size_t bytes, std::size_t port_bytes) const;

  // A port's bytes run from its lowest bits up, and those that are left over are zero.
  [[nodiscard]] Bytes on_port(const Bytes& value, std::size_t port_bytes) const;
  [[nodiscard]] Bytes off_port(const Bytes& port, std::size_t bytes) const;
};

// Every way to lay such a value on such a port, the commonest first.
std::vector<ByteLayout> byte_layouts(std::size_t bytes, std::size_t port_bytes);

}  // namespace roundfold
