// roundfold-microcode FOLDER: writes the listings of the HPC engine's programs there.
#include <fstream>
#include <iostream>

#include "models/cycle/microcode/program.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: roundfold-microcode FOLDER\n";
    return 2;
  }
  for (const auto& [name, text] : roundfold::hpc::microcode::listings()) {
    const std::string path = std::string(argv[1]) + "/" + name;
    std::ofstream file(path);
    if (!(file << text << std::flush)) {
      std::cerr << "cannot write " << path << "\n";
      return 2;
    }
  }
  return 0;
}
