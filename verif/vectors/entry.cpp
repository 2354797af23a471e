#include "verif/vectors/entry.hpp"

namespace roundfold {

void Entry::add_trials(const std::string& direction, std::size_t chain_steps) {
  if (direction != "decrypt") trials.push_back({false, "PLAINTEXT", "CIPHERTEXT", chain_steps});
  if (direction != "encrypt") trials.push_back({true, "CIPHERTEXT", "PLAINTEXT", chain_steps});
}

KnownAnswer Entry::skipped(const std::string& reason) const {
  return {.place = record.place(), .algorithm = {}, .skip_reason = reason};
}

Entry FileReading::entry_under(const Label& label, Record record) const {
  Entry entry{std::move(record), label};
  if (!label.text.empty() && !names_algorithm(label, algorithm)) {
    entry.skip_reason = "the record is for " + bare_excerpt(label.text);
  } else if (!contains({"", "ecb", "cbc", "ctr", "xts"}, label.mode)) {
    entry.skip_reason = "roundfold lacks the mode " + bare_excerpt(label.mode);
  }
  return entry;
}

std::string FileReading::doubtful(const std::string& title) const {
  return names_algorithm(parse_label(title), algorithm) ? "" : bare_excerpt(title);
}

Entries read_entries(const FileReading& reading) {
  for (const FileLayout& layout :
       {acvp_layout(), cryptopp_layout(), nessie_layout(), botan_layout(), hash_response_layout(),
        aes_submission_layout(), cipher_response_layout()}) {
    if (layout.recognises(reading.text)) return layout.read(reading);
  }
  return {};
}

}  // namespace roundfold
