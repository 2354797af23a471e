#include "verif/vectors/known_answer.hpp"

namespace roundfold {

KnownAnswers numbered_as_built_in(KnownAnswers answers) {
  std::size_t number = 0;
  for (KnownAnswer& answer : answers) answer.place = "built-in answer " + std::to_string(++number);
  return answers;
}

std::vector<Trial> both_ways(const Bytes& plaintext, const Bytes& ciphertext) {
  return {{.decrypt = false, .input = plaintext, .expected = ciphertext},
          {.decrypt = true, .input = ciphertext, .expected = plaintext}};
}

Bytes counting_bytes(std::size_t size, int first, int step) {
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) {
    byte = static_cast<std::uint8_t>(first);
    first += step;
  }
  return bytes;
}

Bytes whole_message(const HashInput& input) {
  const std::uint64_t bytes = input.bits / 8;
  Bytes message;
  message.reserve(bytes * input.repeats);
  for (std::uint64_t i = 0; i < input.repeats; ++i) {
    message.insert(message.end(), input.data.data(), input.data.data() + bytes);
  }
  return message;
}

}  // namespace roundfold
