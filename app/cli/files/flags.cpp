#include "app/cli/files/flags.hpp"

#include "app/measure/engine_names.hpp"

namespace roundfold {
namespace {

std::vector<Flag> with_common_flags(std::vector<Flag> flags) {
  flags.insert(flags.end(),
               {{"--key", "HEX", "The key, which other users of this machine can see"},
                {"--key-file", "FILE", "The key, in a file"},
                {"--key-format", "raw|hex", "How that file holds it (raw, unless it looks typed)"},
                {"--personalization", "TEXT", "Skein's personalization string"},
                {"--public-key", "HEX", "Skein's public key"},
                {"--key-id", "HEX", "Skein's key identifier"},
                {"--nonce", "HEX", "Skein's nonce"},
                {"--revision", "V", "An earlier version: 1.1, or 1998 for HPC"},
                {"--on", "ENGINE", one_of(cpu_engine_names())}});
  return flags;
}

}  // namespace

std::vector<Flag> hash_flags() {
  return with_common_flags(
      {{"--check", "", "Read digests from the files, and check them", "-c"},
       {"--ignore-missing", "", "When checking, pass over files that do not exist"},
       {"--quiet", "", "When checking, print only failures"},
       {"--status", "", "When checking, answer by the exit code alone"},
       {"--strict", "", "When checking, fail on a line that is badly formed"},
       {"--warn", "", "When checking, name each line that is badly formed", "-w"},
       {"--tag", "", "Write lines in the BSD style"},
       {"--zero", "", "End each line with a zero byte, and escape no names", "-z"},
       {"--binary", "", "Mark each name with *; the digest is the same", "-b"},
       {"--text", "", "Do not mark them, as is the default", "-t"},
       {"--digest-bits", "N", "Size of the digest (the state's; when checking, each line's)"},
       {"--message-bits", "N", "Size of a message that ends inside its last byte"},
       {"--tree", "L,F,H", "Hash as a tree: leaves of 2^L blocks, fan-out 2^F, height at most H"},
       {"--threads", "N", "Threads for a tree (one for each processor)"},
       {"--derive-key", "", "Print the key derived from --key and --key-id, and hash no file"}});
}

std::vector<Flag> crypt_flags() {
  return with_common_flags(
      {{"--out", "FILE", "Replaced only on success (standard output)", "-o"},
       {"--mode", "MODE",
        "ecb, cbc, ctr, xts or HPC's spice-counter; needed to encrypt several blocks"},
       {"--iv", "HEX", "A block: CBC's IV, CTR's first counter, or XTS's tweak"},
       {"--tweak", "HEX", "Threefish's 16 bytes, or up to 64 of HPC's spice (zeros)", "--spice"},
       {"--pad", "", "In ECB and CBC, add or remove PKCS #7 padding"},
       {"--sector-bytes", "N", "In XTS, the size of a data unit (the whole input)"},
       {"--block-bits", "N", "Size of HPC's blocks (128)"},
       {"--whole-file", "", "HPC: the whole input is one block, and is held in memory"},
       {"--range", "N|A..B", "HPC: each line is a decimal number below N, or from A to B"},
       {"--alphabet", "TEXT", "HPC: each of these characters, all written out, becomes another"},
       {"--keep-others", "", "With --alphabet, pass other kinds of character through in clear"},
       {"--key-bits", "N", "Size of an HPC key that ends inside its last byte"},
       {"--backup", "HEX", "HPC's packed backup number (0)"}});
}

}  // namespace roundfold
