#include "support/digest.hpp"

#include <openssl/sha.h>

#include <array>

#include "support/text.hpp"

namespace roundfold {

std::string sha256(std::string_view data) {
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const std::uint8_t*>(data.data()), data.size(), digest.data());
  return to_hex(digest);
}

std::string sha256_of_files(const std::vector<fs::path>& files) {
  std::string listing;
  for (const auto& file : files) {
    listing += sha256(read_file(file)) + "  " + file.filename().string() + "\n";
  }
  return sha256(listing);
}

std::string sha256_of_folder(const FolderContent& files) {
  std::string listing;
  for (const auto& [name, content] : files) listing += name + " " + sha256(content) + "\n";
  return sha256(listing);
}

const std::string& sha256_of_this_program() {
  static const std::string digest = sha256(read_file("/proc/self/exe"));
  return digest;
}

}  // namespace roundfold
