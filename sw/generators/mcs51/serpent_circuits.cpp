#include "sw/generators/mcs51/serpent_circuits.hpp"

#include <string_view>

namespace roundfold::generators::mcs51 {
namespace {

// The inputs are a to d, and each gate makes the next letter.
struct Row {
  std::uint8_t input_flips;
  std::string_view outputs;
  std::string_view gates;
};

// As roundfold-mcs51-sboxes prints them: each box and then its inverse, with the cycles a column.
// clang-format off
constexpr std::array<Row, 2 * serpent_sboxes.size()> rows{{
    { 7, "onqj", "d^a e&a f^b g&e h^a g^c i^j k|j l^e m^g n^k o&n p^g"},  // 17
    {11, "pnqr", "b^a e^d b&a f^g c^h h&e j^a i^k k&i m^f l|n o^k i^e o^i"},  // 18
    {12, "qoln", "b^a e&b c^f e&d g^h i^b j&g g^d k^l m^e n^j o&n p^g"},  // 17
    { 6, "onqk", "d^b e&a f^d g^c h^a g&e i^j k|h f^b l^m n^h m&c i^p"},  // 18
    { 0, "hprm", "c&a e^d f^c g^b b^a i&f j^h d|a k^l k^b m|n o^f j^c q^o"},  // 17
    { 8, "jopr", "c^b e^d f^a f&b g^h i^d f|c k^h l|j m^g n^a n^l n|j q^g"},  // 17
    {13, "jsot", "d^c b^a f&c g^b e&h i^f i|g f|d l&a m|g n^e o^a k&p q^g r^p r^l"},  // 21
    { 7, "mlrp", "c|a e^d e^b f&g h^a f^c i&j k^g l^i m|f i&n o^j p&l q^f"},  // 20
    {13, "jpmr", "d^a e^b f&b e&a h^c g^i g^d k&j l^f m|f n^i o^a j|b q^f"},  // 18
    {14, "okrp", "c&a b|a f^c g^a h^d e|i j^b k&a k|d m^i l^n m^g p|o q^i"},  // 19
    { 8, "jlor", "b^a e|a f^c e|d g^h i^a j&d k^e j&g m^e n^d k^o p&l q^i"},  // 18
    { 0, "qpsm", "c^b e&a f^c g&c d^h d&a f|b j^k l^g m|l i^n o^a p^l q&p r^i"},  // 19
    {10, "nhoq", "d^a e&a f^c g^b h&e i^a j|g k^e j^b l^m l^h n&o p^g"},  // 17
    { 1, "moqr", "c^a e|c d^a g&e f^h h^b j^d k|b i^l i^k n^e o&i p^j n^l"},  // 18
    {13, "prsi", "c|b e^d f|a g^c h^b i^f h|f k^a l&i m^a j&n o^k m^c o^q f^m"},  // 19
    { 3, "lrqt", "d|c e&b f^a g|f h&d i^c j^b k^g l|j m^d l|c o&m p^g n^q n|g s^j"},  // 21
}};
// clang-format on

sboxes::Circuit circuit_of(const Row& row) {
  return sboxes::parse_circuit(row.gates, row.outputs, row.input_flips);
}

}  // namespace

CircuitPair serpent_circuits(std::size_t box) {
  return {circuit_of(rows.at(2 * box)), circuit_of(rows.at(2 * box + 1))};
}

}  // namespace roundfold::generators::mcs51
