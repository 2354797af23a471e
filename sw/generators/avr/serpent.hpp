// The generators of Serpent for the AVR. Their text needs the macros of sw/avr/rf_avr.inc.
#pragma once

#include <string>

namespace roundfold::generators::avr {

// The S-boxes on one byte of each word, as sw/avr/rf_serpent_keys.inc describes them.
std::string serpent_column_sboxes();

// Encryption and decryption with stored subkeys, and the masks that their key setup needs.
std::string serpent_fast();

}  // namespace roundfold::generators::avr
