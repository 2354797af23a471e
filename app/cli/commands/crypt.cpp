// roundfold encrypt and decrypt
#include "algorithms/registry.hpp"
#include "app/cli/files/filter.hpp"

namespace roundfold {
namespace {

Filter make_filter(const Arguments& arguments, bool decrypt) {
  const std::string algorithm = algorithm_named(arguments.subject).name;
  const std::string family = algorithm_named(algorithm).family;
  if (algorithm_named(algorithm).hardware == nullptr)
    throw InputError(algorithm + " cannot encrypt");
  if (family == "hpc") return hpc_filter(arguments, decrypt);
  if (family == "skein") return skein_stream_filter(arguments, algorithm, decrypt);
  return block_mode_filter(arguments, algorithm, decrypt);
}

ExitCode crypt(const Arguments& arguments, bool decrypt) {
  // A second name is never taken for the output, since a wildcard could then destroy a file.
  if (arguments.files.size() > 1) throw InputError("name one input, and the output with --out");
  const std::string input_name = arguments.files.empty() ? "-" : arguments.files.front();
  const std::string output_name = arguments.has("--out") ? arguments.text("--out") : "-";
  if (output_name.empty()) throw InputError("--out: the name is empty");
  if (arguments.has("--key-file") && is_same_file(arguments.text("--key-file"), output_name)) {
    throw InputError("the output is the key file, and the key would be lost");
  }
  if (output_name == "-" && is_same_file(input_name, output_name)) {
    throw InputError("standard output is the input file; --out can replace it safely");
  }

  const Filter filter = make_filter(arguments, decrypt);
  InputStream input(input_name);
  OutputStream output(output_name);
  filter(input, output);
  output.commit();
  return ExitCode::done;
}

}  // namespace

ExitCode encrypt_command(const Arguments& arguments) { return crypt(arguments, false); }
ExitCode decrypt_command(const Arguments& arguments) { return crypt(arguments, true); }

}  // namespace roundfold
