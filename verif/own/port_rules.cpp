#include "verif/own/port_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace roundfold {
namespace {

constexpr std::size_t most_key_port_bits = 1024;

class PortChecker {
 public:
  PortChecker(const Design& kind, const CoreTraits& traits, const RtlPorts& ports)
      : kind_(kind),
        traits_(traits),
        ports_(ports),
        has_any_length_(kind.is_hash() ||
                        (kind.record->takes_any_block_size && !traits.block_bytes)) {}

  Strings problems() {
    for (const char* name :
         {"clk_i", "rst_ni", "in_valid_i", "in_ready_o", "out_valid_o", "out_ready_i"}) {
      check(name, true, 1, 1);
    }
    check("wipe_i", false, 1, 1);
    check("out_error_o", false, 1, 1);
    check("in_decrypt_i", traits_.decrypts, 1, 1, "for direction=both");
    const std::size_t id_bits = std::max<std::size_t>(std::bit_width(traits_.ids - 1), 1);
    for (const char* name : {"in_id_i", "out_id_o"}) {
      check(name, traits_.ids > 1, id_bits, 8, "for several stages of a hash");
    }
    check_key();
    check_input();
    check_output();
    for (const auto& [name, port] : ports_) {
      if (!port.is_input || contains(known_, name)) continue;
      problems_.push_back(name +
                          " is an input that the bench cannot drive; tie it off in a wrapper");
    }
    return problems_;
  }

 private:
  // Returns whether the port is there and right.
  bool check(const std::string& name, bool is_needed, std::size_t least_bits, std::size_t most_bits,
             const std::string& reason = "") {
    known_.push_back(name);
    const std::string width = least_bits == most_bits
                                  ? counted(least_bits, "bit")
                                  : fmt::format("{} to {} bits", least_bits, most_bits);
    const std::size_t before = problems_.size();
    if (!ports_.contains(name)) {
      if (is_needed) {
        problems_.push_back(fmt::format("{} is missing; it needs {}{}", name, width,
                                        reason.empty() ? "" : ", " + reason));
      }
      return false;
    }
    const auto [bits, is_input] = ports_.at(name);
    if (is_input == name.ends_with("_o")) {
      problems_.push_back(name + (is_input ? " must be an output" : " must be an input"));
    } else if (bits < least_bits || bits > most_bits) {
      problems_.push_back(fmt::format("{} has {}; it needs {}", name, counted(bits, "bit"), width));
    }
    return problems_.size() == before;
  }

  // Returns the port's bits, or 0 if it is of no use.
  std::size_t check_data(const std::string& name, bool is_needed, std::size_t most_bits) {
    most_bits = std::min(most_bits, 8 * sizeof(Beat));
    if (!check(name, is_needed, 8, most_bits)) return 0;
    const std::size_t bits = bits_of(ports_, name);
    const bool holds_key =
        name == "key_data_i" && (bits % 64 == 0 || bits == 8 * traits_.key_bytes.value_or(0));
    if (std::has_single_bit(bits) || holds_key || bits == most_bits) return bits;
    problems_.push_back(
        fmt::format("{} has {} bits; it needs a power of two from 8 to {}", name, bits, most_bits));
    return 0;
  }

  void require_whole_beats(const std::string& name, std::size_t beat) {
    const std::size_t block = 8 * kind_.block_bytes();
    if (beat == 0 || kind_.record->takes_any_block_size || kind_.is_hash() || block % beat == 0)
      return;
    problems_.push_back(
        fmt::format("{} has {} bits, which do not divide a block's {}", name, beat, block));
  }

  void check_key() {
    check("key_valid_i", traits_.keyed, 1, 1);
    check("key_ready_o", traits_.keyed, 1, 1);
    const std::size_t beat = check_data("key_data_i", traits_.keyed, most_key_port_bits);
    const auto& lengths = traits_.key_lengths;
    const auto is_long = [&](std::size_t bytes) { return 8 * bytes > beat; };
    const auto is_ragged = [&](std::size_t bytes) { return beat > 0 && 8 * bytes % beat != 0; };
    const bool varies = beat > 0 && lengths.size() > 1;
    check("key_last_i", varies && std::ranges::any_of(lengths, is_long), 1, 1,
          "for keys of several lengths");
    check("key_bits_i", varies && std::ranges::any_of(lengths, is_ragged),
          std::max<std::size_t>(std::bit_width(beat), 1), 32, "for keys of several lengths");
  }

  void check_input() {
    const std::size_t beat = check_data("in_data_i", true, 8 * kind_.block_bytes());
    require_whole_beats("in_data_i", beat);
    check("in_last_i", has_any_length_, 1, 1, "to end a message");
    check("in_bits_i", has_any_length_, std::max<std::size_t>(std::bit_width(beat), 1), 32,
          "for the length of a last beat");
    if (const std::size_t tweak_bits = 8 * kind_.record->tweak_bytes) {
      const bool can_lead = beat < 8 * kind_.block_bytes() && (beat == 0 || tweak_bits % beat == 0);
      check("in_tweak_i", !can_lead, tweak_bits, tweak_bits);
    }
  }

  void check_output() {
    const std::size_t result_bits =
        traits_.digest_bits > 0 ? traits_.digest_bits : 8 * kind_.block_bytes();
    const std::size_t beat = check_data("out_data_o", true, result_bits);
    require_whole_beats("out_data_o", beat);
    const bool takes_several =
        beat > 0 && (beat < result_bits || (has_any_length_ && traits_.digest_bits == 0));
    check("out_last_o", takes_several, 1, 1, "to end a result of several beats");
  }

  const Design& kind_;
  const CoreTraits& traits_;
  const RtlPorts& ports_;
  bool has_any_length_;
  Strings known_;
  Strings problems_;
};

}  // namespace

std::size_t bits_of(const RtlPorts& ports, const std::string& name) {
  return ports.contains(name) ? ports.at(name).bits : 0;
}

bool takes_message_in_one_beat(const Design& kind, const RtlPorts& ports) {
  const bool has_one_size = !kind.record->takes_any_block_size || kind.traits().block_bytes;
  return !kind.is_hash() && has_one_size && bits_of(ports, "in_data_i") == 8 * kind.block_bytes();
}

void require_ports(const Design& kind, const CoreTraits& traits, const std::string& top,
                   const RtlPorts& ports) {
  const Strings problems = PortChecker(kind, traits, ports).problems();
  if (problems.empty()) return;
  throw CheckFailure(
      fmt::format("{} lacks the ports of {}:\n  {}\nTo keep its ports as they are, have adapt "
                  "write a file for --ports.",
                  top, kind.name, join(problems, "\n  ")));
}

}  // namespace roundfold
