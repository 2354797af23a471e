#include "verif/formal/elaborate.hpp"

#include <fmt/format.h>

#include <set>

#include "support/locations.hpp"

namespace roundfold::formal {

HdlDesign checker_sources(const HdlDesign& rtl, const Proof& proof) {
  HdlDesign sources{.files = {}, .top = proof.checker, .parameters = {}};
  for (const fs::path& file : rtl.files) {
    const std::string name = file.stem();
    const bool is_needed = proof.only_files.empty() || contains(proof.only_files, name);
    if (is_needed && !contains(proof.cut_modules, name)) sources.files.push_back(file);
  }
  const fs::path folder = data_folder() / "verif/formal/properties";
  const std::set<fs::path> parts(fs::directory_iterator(folder / "parts"), {});
  sources.files.insert(sources.files.end(), parts.begin(), parts.end());
  sources.files.push_back(folder / (proof.checker + ".sv"));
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

  return fmt::format(R"(read_verilog -sv -defer {files}
hierarchy -top {top}{parameters}
{cuts}hierarchy -check
# The name that Yosys gives the core depends on how many parameter checks come before it.
rename -hide c:*g_legal.u_*
rename -enumerate -pattern core% c:$auto$rename*
proc -norom -noopt
flatten -noscopeinfo
# Every probe must have found its signal.
select -assert-none a:hierconn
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
techmap
setundef -anyseq
opt_expr -keepdc
opt_clean
aigmap
opt_clean
# The circuit has no clock, so every flip-flop must be on the rising edge of the same one.
select -assert-none t:$_*DFF* w:clk_i %co1:+$_DFF_P_[C] %d
write_aiger -ascii -symbols -vmap circuit.map circuit.aag
)",
                     fmt::arg("files", join(files, " ")), fmt::arg("top", sources.top),
                     fmt::arg("parameters", parameters), fmt::arg("cuts", cuts));
}

}  // namespace roundfold::formal
