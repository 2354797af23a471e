#include "verif/formal/elaborate.hpp"

#include <fmt/format.h>

#include <set>

#include "support/locations.hpp"

namespace roundfold::formal {

namespace {

// Skein's checkers include Threefish's parts, so a checker may use those of any folder.
std::set<fs::path> checkers_and_parts() {
  std::vector<fs::path> folders{data_folder() / "verif/formal/properties"};
  for (const auto& family : fs::directory_iterator(data_folder() / "algorithms")) {
    const fs::path folder = family.path() / "checkers";
    if (fs::is_directory(folder)) folders.push_back(folder);
  }
  std::set<fs::path> files;
  for (const fs::path& folder : folders) {
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) files.insert(entry.path());
    }
  }
  return files;
}

// For techmap. The wire says what the assertion will find at the clock's next edge.
constexpr const char* assertion_as_wire = R"((* techmap_celltype = "$check" *)
module assertion (A, EN, TRG, ARGS);
  parameter FLAVOR = "", FORMAT = "", PRIORITY = 0, ARGS_WIDTH = 0;
  parameter TRG_ENABLE = 0, TRG_WIDTH = 0, TRG_POLARITY = 0;
  input A, EN;
  input [TRG_WIDTH-1:0] TRG;
  input [ARGS_WIDTH-1:0] ARGS;
  (* keep *) wire \_TECHMAP_REPLACE_.asserted = !EN || A;
endmodule
)";

// For techmap. write_smt2 would give zeros for the bits of a part-select that are out of range.
constexpr const char* part_select_with_unknowns = R"((* techmap_celltype = "$shiftx" *)
module part_select (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  wire [Y_WIDTH-1:0] selected, in_range;
  \$shift #(.A_SIGNED(0), .B_SIGNED(B_SIGNED), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH),
            .Y_WIDTH(Y_WIDTH))
      bits (.A(A), .B(B), .Y(selected)), range (.A({A_WIDTH{1'b1}}), .B(B), .Y(in_range));
  assign Y = selected | (~in_range & {Y_WIDTH{1'bx}});
endmodule
)";

}  // namespace

HdlDesign checker_sources(const HdlDesign& rtl, const Proof& proof) {
  HdlDesign sources{.files = {}, .top = proof.checker, .parameters = {}};
  for (const fs::path& file : rtl.files) {
    const std::string name = file.stem();
    const bool is_needed = proof.only_files.empty() || contains(proof.only_files, name);
    if (is_needed && !contains(proof.cut_modules, name)) sources.files.push_back(file);
  }
  for (const fs::path& file : checkers_and_parts()) {
    const std::string name = file.stem();
    if (name == proof.checker || !name.ends_with("_checker")) sources.files.push_back(file);
  }
  sources.texts["assertion.v"] = assertion_as_wire;
  sources.texts["part_select.v"] = part_select_with_unknowns;
  return sources;
}

// Whatever is undriven or undefined becomes an input of the circuit, and so may have any value on
// any clock. That is done before each pass that could otherwise choose a value for it.
std::string yosys_script(const HdlDesign& sources, const Proof& proof) {
  Strings files;
  for (const fs::path& file : sources.files) {
    if (file.extension() == ".sv") files.push_back(file.filename());
  }
  std::string parameters;
  for (const auto& [name, value] : proof.parameters) {
    parameters += fmt::format(" -chparam {} {}", name, value);
  }
  std::string cuts;
  for (const std::string& name : proof.cut_modules) cuts += fmt::format("delete t:{}\n", name);

  return fmt::format(R"(read_verilog -sv -DROUNDFOLD_ASSERTIONS -defer {files}
hierarchy -top {top}{parameters}
{cuts}hierarchy -check
# The name that Yosys gives the core depends on how many parameter checks come before it.
rename -hide c:*g_legal.u_*
rename -enumerate -pattern core% c:$auto$rename*
proc -norom -noopt
flatten -noscopeinfo
# Every probe must have found its signal.
select -assert-none a:hierconn
rename -enumerate -pattern assertion% t:$check
techmap -map assertion.v t:$check
rename -hide w:*._TECHMAP_REPLACE_.*
expose w:*.asserted
tee -q -o rams.txt select -list m:*
delete t:$memwr* t:$meminit* t:$memrd*
setattr -unset keep
setundef -undriven -anyseq
opt_expr -keepdc -fine
opt_clean
check -assert
opt_merge
peepopt
opt_clean
design -save words
techmap
setundef -anyseq
opt_expr -keepdc
opt_clean
aigmap
opt_clean
# The circuit has no clock, so every flip-flop must be on the rising edge of the same one.
select -assert-none t:$_*DFF* w:clk_i %co1:+$_DFF_P_[C] %d
write_aiger -ascii -symbols -vmap circuit.map circuit.aag
design -load words
techmap -map part_select.v t:$shiftx
setundef -anyseq
opt_clean
# The checker's own signals are named for the constraints and the waveforms.
setattr -set keep 1 w:* w:*.* %d w:$* %d
write_smt2 circuit.smt2
)",
                     fmt::arg("files", join(files, " ")), fmt::arg("top", sources.top),
                     fmt::arg("parameters", parameters), fmt::arg("cuts", cuts));
}

}  // namespace roundfold::formal
