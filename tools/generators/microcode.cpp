// roundfold-microcode FOLDER: writes the listings of the HPC engine's programs there.
#include <iostream>

#include "tools/generators/generated_files.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: roundfold-microcode FOLDER\n";
    return 2;
  }
  try {
    const roundfold::fs::path folder = argv[1];
    for (const auto& [name, text] : roundfold::hpc::microcode::listings()) {
      roundfold::write_file(folder / name, text);
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
  }
  return 0;
}
