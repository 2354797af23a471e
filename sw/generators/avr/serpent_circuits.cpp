#include "sw/generators/avr/serpent_circuits.hpp"

namespace roundfold::generators::avr {
namespace {

// The output of roundfold-avr-sboxes.
// clang-format off
constexpr std::array<sboxes::WrittenPair, serpent_sboxes.size()> rows{{
    {1,  // 14 and 14 cycles a byte
     "d^a e|b f^a g^c e&a i^b j^c h&k e^c l^m n^h m|h p^j noqk",
     "b^a e&d f^b e|b h^c i^d j^e g^k l|i m^k l&g o^i n^l npjq"},
    {0,  // 14 and 14 cycles a byte
     "b^a e|d f^b e&b h^c i^d g^j j^e k&l m^i k|i o^l p^k nqjp",
     "d^b e&b f^a g^c e|a i^b e^c j^k h|l m^j n^l l&j p^g noqh"},
    {0,  // 13.5 and 14 cycles a byte
     "c&a e^d c^b f^g d|a i^b f&b g^a k^l j|m n^f l&j p^f hoqm",
     "c^b e|d f^b d^a g&h i^e j^a g&k l^h k^g j&m o^g mnjp"},
    {8,  // 16.5 and 16 cycles a byte
     "b^a d&b f^c g&a h|e d^i e|j k^b l|g m^e j^g o|n p^l p^g nqor",
     "c^b c&b f^a g&d e^h b|a j^h i&e d^b l^m k^n o&i p^g q^o n^g irsq"},
    {7,  // 15 and 15 cycles a byte
     "d^a e^b f&e g^d e&d i^c h^j j^e k&j m^f n|f l^o k&b q^e kpnr",
     "b&a e^c f&d g^a f^b h^i c&a k|d l^f m&a j^n j^d p&o q^h omrp"},
    {10,  // 14.5 and 15 cycles a byte
     "b^a d^a e&f g^c h^a i&d j^e e&c a^l m&i n^d o^e o|k q^h ikpr",
     "d|a e^c f^d g&b h^a i^f j^b c&a l|b m^g n&a o^j p|k q^i kprn"},
    {1,  // 14.5 and 13.5 cycles a byte
     "d^a e^b f^c g|e h^d i^f i|b k^g j|l m^i e&a o^g n^j npql",
     "c^a e|d a^f e&a h^b i^d g^j k|b l^g m^k j^e o&g p^i noqm"},
    {13,  // 15.5 and 16.5 cycles a byte
     "c|b e^d f|a g^c h^b i^a j&g d&c k^l m&i n^f o^m f^k q^h proi",
     "d^b c^a f&d g^c e&h i^f j^b j^h k|h m^d n&m l^o p^n n|l r^h kqps"},
}};
// clang-format on

}  // namespace

sboxes::CircuitPair serpent_circuits(std::size_t box) {
  return rows.at(box).parse(serpent_sboxes.at(box));
}

}  // namespace roundfold::generators::avr
