#include "verif/adapt/port_names.hpp"

#include <algorithm>
#include <bit>

namespace roundfold {
namespace {

using Words = std::initializer_list<std::string_view>;

class PortName {
 public:
  // Words end at underscores and digits, and before a capital that follows a small letter.
  explicit PortName(const std::string& name) : text_(lower(name)), words_(1) {
    for (std::size_t i = 0; i < name.size(); ++i) {
      const bool is_letter = text_[i] >= 'a' && text_[i] <= 'z';
      const bool is_hump = i > 0 && name[i] != text_[i] && name[i - 1] == text_[i - 1];
      if ((!is_letter || is_hump) && !words_.back().empty()) words_.emplace_back();
      if (is_letter) words_.back() += text_[i];
    }
  }

  [[nodiscard]] bool has(Words parts) const {
    return std::ranges::any_of(parts, [&](auto part) { return text_.find(part) != text_.npos; });
  }

  [[nodiscard]] bool has_word(Words wanted) const {
    return std::ranges::any_of(wanted, [&](auto word) { return contains(words_, word); });
  }

  [[nodiscard]] bool is_enable() const {
    return has({"enable", "clken"}) || has_word({"en", "ena", "ce", "cs"});
  }
  [[nodiscard]] bool is_clock() const {
    return (has({"clk", "clock"}) || has_word({"ck"})) && !is_enable();
  }
  [[nodiscard]] bool is_reset() const {
    return has({"reset", "clr", "clear"}) || (has({"rst"}) && !has({"first"}));
  }
  [[nodiscard]] bool is_active_low() const {
    return has_word({"n", "ni", "b", "l"}) ||
           has({"rstn", "resetn", "nrst", "nreset", "rstb", "resetb"});
  }
  [[nodiscard]] bool is_of_key() const {
    return has({"key", "expan"}) || has_word({"k", "kin", "kld", "krdy", "kvld", "kdone", "kx"});
  }
  [[nodiscard]] bool is_length() const { return has({"len", "size", "num", "count", "bytes"}); }
  [[nodiscard]] bool is_ready() const { return has({"ready", "rdy"}); }
  [[nodiscard]] bool is_valid() const { return has({"valid", "vld"}) || has_word({"val", "dv"}); }
  [[nodiscard]] bool is_busy() const { return has({"busy", "bsy", "full", "stall", "wait"}); }
  [[nodiscard]] bool is_done() const {
    return is_valid() || has({"done", "finish", "complet"}) || has_word({"end", "ok", "ack"});
  }

 private:
  std::string text_;
  Strings words_;
};

class InputGuesser {
 public:
  InputGuesser(const std::string& port, const RtlPorts& ports, const Design& kind)
      : port_(port), name_(port), bits_(ports.at(port).bits), ports_(ports), kind_(kind) {}

  std::vector<InputGuess> guesses() {
    if (bits_ > 1) {
      guess_wide();
    } else if (name_.is_clock()) {
      add(0, {clock});
    } else if (name_.is_reset()) {
      guess_reset();
    } else {
      guess_by_name();
      guess_blindly();
    }
    std::ranges::stable_sort(guesses_, {}, &InputGuess::doubt);
    return without_repeats();
  }

 private:
  using enum PortRole;

  void add(int doubt, std::initializer_list<PortRole> roles, bool inverted = false) {
    InputGuess& guess = guesses_.emplace_back(InputGuess{doubt});
    for (const PortRole role : roles) guess.wires.push_back({role, port_, inverted});
  }

  void add_tie(int doubt, std::uint64_t value) {
    if (std::bit_width(value) <= bits_) guesses_.push_back({doubt, {}, value});
  }

  [[nodiscard]] std::vector<InputGuess> without_repeats() const {
    const auto is_same_wire = [](const PortWire& a, const PortWire& b) {
      return a.role == b.role && a.inverted == b.inverted;
    };
    std::vector<InputGuess> kept;
    for (const InputGuess& guess : guesses_) {
      const auto is_same = [&](const InputGuess& other) {
        return guess.tie == other.tie && std::ranges::equal(guess.wires, other.wires, is_same_wire);
      };
      if (std::ranges::none_of(kept, is_same)) kept.push_back(guess);
    }
    return kept;
  }

  [[nodiscard]] bool any_port(bool (PortName::*test)() const) const {
    return std::ranges::any_of(ports_, [&](const auto& port) {
      return port.second.is_input && port.second.bits == 1 && (PortName(port.first).*test)();
    });
  }

  // Some cores must be reset before each message, and some have no other start.
  void guess_reset() {
    const bool is_low = name_.is_active_low();
    for (const bool inverted : {is_low, !is_low}) {
      const int doubt = inverted == is_low ? 0 : 1;
      add(doubt, {reset}, inverted);
      add(doubt + (kind_.is_hash() ? 2 : 4), {reset, init}, inverted);
      add(doubt + 4, {reset, start}, inverted);
    }
    if (name_.has({"clr", "clear"})) add(1, {init}, is_low);
    add_tie(5, is_low ? 1 : 0);
  }

  void guess_by_name() {
    const bool is_hash = kind_.is_hash();
    const bool is_low = name_.is_active_low();
    const bool is_last =
        name_.has({"last", "final", "finish"}) || name_.has_word({"eof", "eop", "end"});
    if (name_.has({"keep", "strb"})) return add(0, {keep});
    if (is_last) return add(0, {name_.is_of_key() ? key_last : last}, is_low);
    const bool starts = name_.is_valid() ||
                        name_.has({"start", "next", "begin", "trig", "update"}) ||
                        name_.has_word({"go", "run", "req", "stb", "we", "wr", "write", "push"});
    if (name_.is_length() || (!starts && name_.has({"mode", "enc", "dec", "dir", "sel", "inv"}))) {
      add_tie(name_.has({"enc"}) ? 1 : 0, 0);
      add_tie(name_.has({"enc"}) ? 0 : 1, 1);
    } else if (name_.is_of_key()) {
      add(0, {key_start}, is_low);
      add(2, {start}, is_low);
      add(2, {init}, is_low);
    } else if (name_.has({"init"})) {
      add(0, {is_hash ? start_first : key_start}, is_low);
      add(1, {is_hash ? init : start}, is_low);
      add(1, {is_hash ? first : init}, is_low);
    } else if (is_hash && (name_.has({"first", "new"}) || name_.has_word({"sof", "sop"}))) {
      add(0, {first}, is_low);
      add(1, {start_first}, is_low);
      add(1, {init}, is_low);
    } else if (starts || name_.has({"load"}) || name_.has_word({"ld"})) {
      add(0, {start}, is_low);
      add(name_.has({"load", "ld"}) || is_hash ? 1 : 3, {init}, is_low);
      add(2, {is_hash ? start_first : key_start}, is_low);
    } else if (name_.is_ready() || name_.has_word({"ack", "read", "rd", "pop"})) {
      add(0, {out_ready}, is_low);
      add(1, {start}, is_low);
    } else if (name_.is_enable()) {
      add_tie(1, is_low ? 0 : 1);
      add(1, {start}, is_low);
    }
  }

  void guess_blindly() {
    add_tie(3, 0);
    add_tie(3, 1);
    add(3, {start});
    add(7, {start}, true);
    add(5, {init});
    add(6, {out_ready});
    if (kind_.traits().keyed) add(4, {key_start});
    for (const PortRole role : {start_first, first, last}) {
      if (kind_.is_hash()) add(4, {role});
    }
    if (!any_port(&PortName::is_clock)) add(1, {clock});
    if (any_port(&PortName::is_reset)) return;
    add(2, {reset});
    add(2, {reset}, true);
  }

  void guess_wide() {
    const bool is_tweak = name_.has({"tweak", "spice", "twk"}) || name_.has_word({"t", "tw"});
    const bool is_mask = name_.has({"keep", "strb", "mask"}) || name_.has_word({"be"});
    const bool is_control = is_mask || name_.is_length() || name_.has({"mode", "user", "dest"}) ||
                            name_.has_word({"id", "tid", "iv", "addr", "address"});
    const bool may_be_data = bits_ % 8 == 0;
    if (may_be_data) {
      const int doubt = is_control ? 5 : 0;
      if (kind_.traits().keyed) add(doubt + (name_.is_of_key() ? 0 : 2), {key});
      if (bits_ == 8 * kind_.record->tweak_bytes) add(doubt + (is_tweak ? 0 : 2), {tweak});
      if (bits_ <= 8 * kind_.block_bytes())
        add(doubt + (name_.is_of_key() || is_tweak ? 3 : 0), {input});
    }
    add(is_mask ? 0 : 6, {keep});
    if (kind_.is_hash()) {
      const bool counts = !is_mask && (name_.is_length() || name_.has({"byte", "bit"}));
      add(counts ? (name_.has({"bit"}) ? 1 : 0) : 4, {last_bytes});
      add(counts ? (name_.has({"bit"}) ? 0 : 1) : 5, {last_bits});
    }
    const int doubt = may_be_data && !is_control ? 4 : is_mask ? 2 : 1;
    add_tie(doubt, 0);
    if (bits_ > 16) return;
    for (const std::uint64_t value : {1, 2, 3}) add_tie(doubt + 1, value);
    if (!name_.is_length() || !kind_.traits().keyed) return;
    const std::size_t key_bytes = kind_.key_bytes();
    for (const std::uint64_t value : {key_bytes, 8 * key_bytes}) add_tie(doubt + 1, value);
  }

  std::string port_;
  PortName name_;
  std::size_t bits_;
  const RtlPorts& ports_;
  const Design& kind_;
  std::vector<InputGuess> guesses_;
};

// Nothing if the name does not suggest the role.
std::optional<int> status_doubt(PortRole role, const PortName& name) {
  const bool is_idle = name.is_ready() || name.is_busy() || name.has({"idle"});
  if (role == PortRole::key_ready) {
    return name.is_of_key() && name.is_ready() ? std::optional(0) : std::nullopt;
  }
  if (role == PortRole::key_done && name.is_of_key()) return 0;
  if (name.is_of_key()) return std::nullopt;
  if (role == PortRole::done && name.is_done()) return 0;
  if (!is_idle) return std::nullopt;
  return name.is_ready() ? 1 : 2;
}

}  // namespace

std::vector<InputGuess> input_guesses(const std::string& port, const RtlPorts& ports,
                                      const Design& kind) {
  return InputGuesser(port, ports, kind).guesses();
}

std::vector<PortWire> status_guesses(PortRole role, const RtlPorts& ports, bool any_name) {
  constexpr int unnamed = 3;
  std::multimap<int, PortWire> ranked;
  for (const auto& [port, shape] : ports) {
    if (shape.is_input || shape.bits != 1) continue;
    const PortName name(port);
    const bool inverted = name.is_busy() != name.is_active_low();
    const std::optional<int> doubt = status_doubt(role, name);
    if (doubt || any_name) ranked.insert({doubt.value_or(unnamed), {role, port, inverted}});
    if (any_name) ranked.insert({unnamed + 1, {role, port, !inverted}});
  }
  std::vector<PortWire> wires;
  for (const auto& [doubt, wire] : ranked) wires.push_back(wire);
  return wires;
}

std::string port_named_done(const RtlPorts& ports) {
  const auto guesses = status_guesses(PortRole::done, ports);
  return !guesses.empty() && PortName(guesses.front().port).is_done() ? guesses.front().port : "";
}

Strings result_guesses(const RtlPorts& ports) {
  Strings names;
  for (const auto& [name, port] : ports) {
    if (!port.is_input && port.bits % 8 == 0) names.push_back(name);
  }
  std::ranges::stable_sort(names, std::greater(),
                           [&](const auto& name) { return ports.at(name).bits; });
  return names;
}

bool is_named_valid(const PortWire* wire) {
  return wire != nullptr && PortName(wire->port).is_valid();
}

}  // namespace roundfold
