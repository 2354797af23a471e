#include "support/hdl_sources.hpp"

#include "tests/helpers/helpers.hpp"

namespace roundfold {
namespace {

class Gathering : public testing::Test {
 protected:
  std::string put(const std::string& name, std::string_view text) const {
    fs::create_directories(fs::path(sandbox.path(name)).parent_path());
    return sandbox.write(name, text);
  }

  [[nodiscard]] HdlSources sources(const Strings& files) const {
    HdlSources all{.files = {}, .top = "core", .working_folder = sandbox.path()};
    for (const std::string& file : files) all.files.push_back(sandbox.path(file));
    return all;
  }

  [[nodiscard]] std::string hash(const Strings& files) const {
    return HdlSnapshot(gather(sources(files))).sha256();
  }

  void expect_refusal(const std::string& list, const std::string& message) const {
    put("bad.f", list);
    EXPECT_THAT([&] { gather(sources({"bad.f"})); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }

  Sandbox sandbox;
};

TEST_F(Gathering, AListIsTheSameAsItsFlags) {
  put("rtl/core.v", "`include \"a.vh\"\n`include \"b.vh\"\nmodule core; endmodule\n");
  put("rtl/my part.v", "module part; endmodule\n");
  put("more/x1.v", "");
  put("more/x2.v", "");
  put("one/a.vh", "");
  put("two/b.vh", "");
  HdlSources flags = sources({"rtl/core.v", "rtl/my part.v", "more/x1.v", "more/x2.v"});
  flags.include_folders = {sandbox.path("one"), sandbox.path("two")};
  flags.defines = {"A", "B=8'hff", "C=\"x y\""};

  put("sim/inner.f", "../more/*.v # from this list's folder");
  put("sim/all.f",
      "\xEF\xBB\xBF// sources\r\n+incdir+one+absent -I ${SECOND}\r\n+define+A+B=8'hff /* and\r\n"
      "more */ -DC=\"x y\"\r\n-timescale 1ns/1ps -Wall +notimingchecks main.cpp\r\n"
      "rtl\\core.v\t// from the working folder\r\nrtl/my part.v\r\n\"rtl/my part.v\" -F inner.f");
  HdlSources listed = sources({"sim/all.f"});
  listed.variables["SECOND"] = "two";
  EXPECT_EQ(gather(listed).texts, gather(flags).texts);
  EXPECT_EQ(gather(listed).files, gather(flags).files);

  // A row finds them again without the folder or the variable.
  EXPECT_EQ(gather(sources_from_json(sources_to_json(listed))).texts, gather(flags).texts);
}

TEST_F(Gathering, LibrariesGiveOnlyWhatIsMissing) {
  put("core.v", "module core; a u(); b v(); endmodule module b; endmodule");
  put("lib/a.vlib", "module a; c #(1) u(); endmodule");
  put("lib/b.v", "not read");
  put("cells.v", "module b; wire second; endmodule module c; endmodule");
  put("all.f", "core.v -y lib +libext+.vlib -v cells.v");
  const HdlDesign hdl = gather(sources({"all.f"}));
  EXPECT_THAT(hdl.files, ElementsAre("core.v", "a.vlib.sv", "cells.v"));
  EXPECT_THAT(hdl.texts.at("cells.v"), Not(HasSubstr("second")));
}

TEST_F(Gathering, ABadListIsNamedWithItsLine) {
  expect_refusal("// none\nabsent.v", "bad.f:2: cannot find 'absent.v'");
  expect_refusal("$ROUNDFOLD_UNSET/a.v", "bad.f:1: the environment variable ROUNDFOLD_UNSET is");
  expect_refusal("-f bad.f", "bad.f lists itself");
  expect_refusal("-f", "-f needs a value");
  expect_refusal("# nothing", "no Verilog or VHDL");
}

TEST_F(Gathering, TablesAreHashedHoweverTheyAreNamed) {
  put("rtl/core.v", R"(`define THIRD "third.hex"
module core #(parameter SECOND = "../data/second.hex", FOLDER = "boxes") (input a);
  initial begin
    $readmemh("first.hex", m); $readmemb(SECOND, m); $readmemh(`THIRD, m);
    $readmemh({FOLDER, "/fourth.hex"}, m); $readmemh($sformatf("box%0d.hex", 5), m);
    $readmemh("C:/elsewhere/sixth.mem", m);
    $dumpfile("dump.vcd");
  end
endmodule
module bench; initial $readmemh("vectors.hex", m); endmodule
)");
  const Strings tables{"rtl/first.hex",    "data/second.hex", "third.hex",
                       "boxes/fourth.hex", "rtl/box5.hex",    "listed/sixth.mem"};
  const Strings files{"rtl/core.v", "listed/sixth.mem"};
  for (const std::string& table : tables) put(table, "1\n2\n");
  const std::string first = hash(files);
  for (const std::string& table : tables) {
    put(table, "1\n3\n");
    EXPECT_NE(hash(files), first) << table;
    put(table,
        "\xEF\xBB\xBF"
        "1\r\n2");
    EXPECT_EQ(hash(files), first) << table;
  }
  for (const char* other : {"dump.vcd", "vectors.hex", "rtl/other.hex"}) put(other, "1");
  EXPECT_EQ(hash(files), first);
}

TEST_F(Gathering, TwoTablesOfOneNameStayApart) {
  put("a/core.v", "module core; part u(); initial $readmemh(\"rom.hex\", m); endmodule");
  put("b/part.v", "module part; initial $readmemh(\"rom.hex\", m); endmodule");
  put("a/rom.hex", "a\n");
  put("b/rom.hex", "b\n");
  const HdlDesign hdl = gather(sources({"a/core.v", "b/part.v"}));
  EXPECT_THAT(hdl.texts.at("part.v"), HasSubstr("\"_rom.hex\""));
  EXPECT_EQ(hdl.texts.at("_rom.hex"), "b\n");
  EXPECT_EQ(hdl.texts.at("rom.hex"), "a\n");
}

}  // namespace
}  // namespace roundfold
