// The key in the file of --key-file.
#pragma once

#include "app/cli/files/options.hpp"

namespace roundfold {

// As --key-format says. Without that flag the key is the file's bytes, unless the file looks typed
// and the key is for new output. Throws InputError.
Bytes read_key_file(const Arguments& arguments, Purpose purpose);

// Whether it is text in some encoding, as fewer than 1 in 100,000 random keys of 16 bytes are.
bool looks_typed(std::string_view content);

}  // namespace roundfold
