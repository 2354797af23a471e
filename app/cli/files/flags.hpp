// The flags of hash, encrypt and decrypt.
#pragma once

#include <string>
#include <vector>

namespace roundfold {

struct Flag {
  std::string name;
  std::string kind;  // of its value; empty if it takes none
  std::string help;
  std::string alias{};
};

std::vector<Flag> hash_flags();
std::vector<Flag> crypt_flags();

inline constexpr const char* crypt_warning =
    "These modes are unauthenticated: they detect neither tampering nor a wrong key. They are for\n"
    "testing, and for interoperating with the cores. The output holds no header or IV.";

}  // namespace roundfold
