#include "sw/generators/listing.hpp"

namespace roundfold::generators {

void Listing::add_line(std::string_view line) {
  text_ += line;
  text_ += '\n';
}

void Listing::add_indented(std::string_view line) {
  text_ += "        ";
  add_line(line);
}

}  // namespace roundfold::generators
