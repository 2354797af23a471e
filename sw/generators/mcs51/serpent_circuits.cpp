#include "sw/generators/mcs51/serpent_circuits.hpp"

namespace roundfold::generators::mcs51 {
namespace {

// The output of roundfold-mcs51-sboxes.
// clang-format off
constexpr std::array<sboxes::WrittenPair, serpent_sboxes.size()> rows{{
    {7,  // 17 and 18 cycles a byte
     "d^a e&a f^b g&e h^a g^c i^j k|j l^e m^g n^k o&n p^g onqj",
     "b^a e^d b&a f^g c^h h&e j^a i^k k&i m^f l|n o^k i^e o^i pnqr"},
    {12,  // 17 and 18 cycles a byte
     "b^a e&b c^f e&d g^h i^b j&g g^d k^l m^e n^j o&n p^g qoln",
     "d^b e&a f^d g^c h^a g&e i^j k|h f^b l^m n^h m&c i^p onqk"},
    {0,  // 17 and 17 cycles a byte
     "c&a e^d f^c g^b b^a i&f j^h d|a k^l k^b m|n o^f j^c q^o hprm",
     "c^b e^d f^a f&b g^h i^d f|c k^h l|j m^g n^a n^l n|j q^g jopr"},
    {13,  // 21 and 20 cycles a byte
     "d^c b^a f&c g^b e&h i^f i|g f|d l&a m|g n^e o^a k&p q^g r^p r^l jsot",
     "c|a e^d e^b f&g h^a f^c i&j k^g l^i m|f i&n o^j p&l q^f mlrp"},
    {13,  // 18 and 19 cycles a byte
     "d^a e^b f&b e&a h^c g^i g^d k&j l^f m|f n^i o^a j|b q^f jpmr",
     "c&a b|a f^c g^a h^d e|i j^b k&a k|d m^i l^n m^g p|o q^i okrp"},
    {8,  // 18 and 19 cycles a byte
     "b^a e|a f^c e|d g^h i^a j&d k^e j&g m^e n^d k^o p&l q^i jlor",
     "c^b e&a f^c g&c d^h d&a f|b j^k l^g m|l i^n o^a p^l q&p r^i qpsm"},
    {10,  // 17 and 18 cycles a byte
     "d^a e&a f^c g^b h&e i^a j|g k^e j^b l^m l^h n&o p^g nhoq",
     "c^a e|c d^a g&e f^h h^b j^d k|b i^l i^k n^e o&i p^j n^l moqr"},
    {13,  // 19 and 21 cycles a byte
     "c|b e^d f|a g^c h^b i^f h|f k^a l&i m^a j&n o^k m^c o^q f^m prsi",
     "d|c e&b f^a g|f h&d i^c j^b k^g l|j m^d l|c o&m p^g n^q n|g s^j lrqt"},
}};
// clang-format on

}  // namespace

sboxes::CircuitPair serpent_circuits(std::size_t box) {
  return rows.at(box).parse(serpent_sboxes.at(box));
}

}  // namespace roundfold::generators::mcs51
