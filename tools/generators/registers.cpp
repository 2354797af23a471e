// roundfold-registers CHECKOUT: writes the files that come from the register map.
#include <iostream>

#include "tools/generators/generated_files.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: roundfold-registers CHECKOUT\n";
    return 2;
  }
  try {
    const roundfold::fs::path checkout = argv[1];
    for (const auto& [name, text] : roundfold::register_map_files()) {
      roundfold::write_file(checkout / name, text);
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
  }
  return 0;
}
