#include "sw/generators/avr/threefish.hpp"
#include "sw/generators/avr/threefish_steps.hpp"

namespace roundfold::generators::avr {
namespace {

void write_round(Listing& out, const ThreefishConstants& constants, std::size_t round,
                 Direction direction) {
  for (std::size_t first = 0; first < constants.words; first += 2) {
    const Mix mix = mix_of(constants, round, first);
    const int left = direction == Direction::encrypt ? mix.rotation : 64 - mix.rotation;
    out.op(".byte {}, {}, {} + 3", word_bytes * mix.first, word_bytes * mix.second, left);
  }
}

}  // namespace

std::string threefish_small_tables(const ThreefishConstants& constants) {
  Listing out;
  out.blank();
  out.line("table key_parity");
  out.op(".quad {:#x}", constants.parity);
  out.line("table mixes");
  for (std::size_t i = 0; i < 8; ++i) write_round(out, constants, i, Direction::encrypt);
  out.line("table unmixes");
  for (std::size_t i = 0; i < 8; ++i) write_round(out, constants, 7 - i, Direction::decrypt);
  return out.text();
}

}  // namespace roundfold::generators::avr
