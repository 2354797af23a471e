#include "tests/fuzz/readers.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <stdexcept>

#include "algorithms/registry.hpp"
#include "app/measure/plan.hpp"
#include "app/measure/results_file.hpp"
#include "app/report/diff.hpp"
#include "app/report/latex.hpp"
#include "app/report/page.hpp"
#include "app/report/table.hpp"
#include "support/descriptor.hpp"
#include "verif/engines/kat.hpp"
#include "verif/vectors/records.hpp"

namespace roundfold::fuzz {
namespace {

// A file, so that its encoding and line ends are read as a user's would be.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view content) : file_(memfd_create("input", MFD_CLOEXEC)) {
    if (!file_ || write(file_.get(), content.data(), content.size()) != std::ssize(content)) {
      throw ToolError("cannot make a file in memory: " + system_error_text());
    }
  }

  [[nodiscard]] fs::path path() const { return "/proc/self/fd/" + std::to_string(file_.get()); }

 private:
  Descriptor file_;
};

// The first line is the algorithm and, after a space, the mode. A short file is run as well, since
// a reader is also at fault when it passes on what the reference cannot take.
void read_vectors(std::string_view input) {
  constexpr std::size_t most_bytes_run = 600;
  const auto words = split(take_line(input), ' ');
  const std::string algorithm(words.empty() ? "" : words.front());
  const std::string mode(words.size() > 1 ? words[1] : "");
  const MemoryFile file(input);
  if (input.size() <= most_bytes_run) {
    run_known_answers({.algorithms = algorithms_named(algorithm),
                       .files = {file.path()},
                       .mode = mode,
                       .sample = 0});
    return;
  }
  const Algorithms algorithms = algorithms_named(algorithm);
  const Algorithm& first = *algorithms.front();
  const ReadOptions options{.algorithm = algorithms.size() == 1 ? first.name : "",
                            .revision = first.current_revision(),
                            .mode = mode};
  static_cast<void>(
      first.required_answers().read(read_text(file.path(), vector_file_limits), "input", options));
}

void read_plan(std::string_view input) {
  const MemoryFile file(input);
  // A plan with a core of its own would have Verilator run on whatever files it names.
  if (read_text(file.path(), plan_limits).find("rtl") != std::string::npos) return;
  load_plan(file.path());
}

void read_design_name(std::string_view input) {
  const Design design = parse_design(input);
  if (parse_design(design.name).settings != design.settings) {
    throw std::logic_error("the canonical name means another design");
  }
  static_cast<void>(design.traits());
  static_cast<void>(design.rtl("rtl"));
}

// What was read must also be fit to show, and to store and read again.
void read_result_rows(std::string_view input) {
  const Rows rows = merge_results({read_results(MemoryFile(input).path())});
  const std::vector<Table> tables = make_tables(rows);
  for (const Table& table : tables) table_text(table);
  latex_files(tables);
  results_csv(rows);
  report_page({rows, tables, make_charts(rows), {}, Diff({}, rows).table()});
  const std::string stored = to_text(results_document(rows));
  if (to_text(results_document(read_results(MemoryFile(stored).path()))) != stored) {
    throw std::logic_error("the rows change when they are stored");
  }
}

}  // namespace

const std::map<std::string, Reader>& readers() {
  static const std::map<std::string, Reader> all{{"vectors", read_vectors},
                                                 {"plan", read_plan},
                                                 {"design", read_design_name},
                                                 {"results", read_result_rows}};
  return all;
}

}  // namespace roundfold::fuzz
