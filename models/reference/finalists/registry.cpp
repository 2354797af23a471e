#include <algorithm>

#include "models/reference/finalists/hash.hpp"

namespace roundfold::finalists {

Hashes blake_hashes();
Hashes groestl_hashes();
Hashes jh_hashes();
Hashes keccak_hashes();
Hashes sha2_hashes();

const Hashes& all_hashes() {
  static const Hashes registered = [] {
    Hashes all;
    for (const Hashes& sizes :
         {blake_hashes(), groestl_hashes(), jh_hashes(), keccak_hashes(), sha2_hashes()}) {
      all.insert(all.end(), sizes.begin(), sizes.end());
    }
    return all;
  }();
  return registered;
}

std::vector<std::string> names() {
  std::vector<std::string> all;
  for (const Hash& hash : all_hashes()) all.push_back(hash.name);
  return all;
}

const Hash* find(std::string_view name) {
  const auto found = std::ranges::find(all_hashes(), name, &Hash::name);
  return found == all_hashes().end() ? nullptr : &*found;
}

std::vector<Answer> competition_answers(std::string_view empty, std::string_view partial_byte,
                                        std::string_view several_blocks) {
  constexpr std::string_view long_message =
      "157d5b7e4507f66d9a267476d33831e7bb768d4d04cc3438da12f9010263ea5f"
      "cafbde2579db2f6b58f911d593d5f79fb05fe3596e3fa80ff2f761d1b0e57080"
      "055c118c53e53cdb63055261d7c9b2b39bd90acc32520cbbdbda2c4fd8856dbc"
      "ee173132a2679198daf83007a9b5c51511ae49766c792a29520388444ebefe28"
      "256fb33d4260439cba73a9479ee00c63";
  return {{0, "", empty}, {5, "48", partial_byte}, {1152, long_message, several_blocks}};
}

}  // namespace roundfold::finalists
