// The library as it is built and installed. Its own tests are in tests/library.
#include "roundfold/tier.hpp"
#include "tests/helpers/shell.hpp"

namespace roundfold {
namespace {

const std::string build = shell_quote(build_folder());
const std::string source = shell_quote(data_folder().string());
const std::string consumer = source + "/tests/library/consumer";
const std::string digest = "0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2\n";

class LibraryBuild : public ShellTest {
 protected:
  void expect_consumer_works(const std::string& options) {
    output_of("cmake -G Ninja -S " + consumer + " -B consumer " + options +
              " >&2 && ninja -C consumer >&2");
    for (const std::string program : {"c-roundfold", "cpp-roundfold", "c-shared", "cpp-shared"}) {
      EXPECT_EQ(output_of("consumer/" + program), digest) << program;
    }
  }
};

class LongLibraryBuild : public LibraryBuild {};

TEST_F(LibraryBuild, AnInstalledCopyCanBeMovedAndFoundByCmakeOrPkgConfig) {
  output_of("cmake --install " + build + " --prefix \"$PWD/first\" && mv first prefix");
  expect_consumer_works("\"-DCMAKE_PREFIX_PATH=$PWD/prefix\"");

  // The static link shows that C needs no C++ runtime.
  const std::string compile =
      "export PKG_CONFIG_PATH=$(dirname $(find prefix -name roundfold.pc)); "
      "cc -std=c99 -Wall -Wextra -Wpedantic -Werror " +
      consumer + "/example.c ";
  EXPECT_EQ(output_of(compile + "$(pkg-config --cflags --libs roundfold) && "
                                "LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./a.out"),
            digest);
  EXPECT_EQ(
      output_of(compile + "-static $(pkg-config --static --cflags --libs roundfold) && ./a.out"),
      digest);
}

TEST_F(LongLibraryBuild, FetchContentBuildsItAloneAndLooksForNoPackage) {
  expect_consumer_works("-DROUNDFOLD_SOURCE=" + source);
  EXPECT_EQ(
      output_of("grep -ciE 'fmt|cli11|openssl|pkg_config|json' consumer/CMakeCache.txt || true"),
      "0\n");
  EXPECT_EQ(output_of("grep CMAKE_BUILD_TYPE: consumer/CMakeCache.txt"),
            "CMAKE_BUILD_TYPE:STRING=\n");
}

TEST_F(LibraryBuild, OnlyTheCApiAllocatesAndNothingAborts) {
  const std::string imports =
      "nm -uAC " + build + "/sw/libroundfold.a | sed 's/.*libroundfold.a://' | grep -E ";
  const std::string allocation = "' U (.*alloc|free|operator (new|delete).*|mmap)$'";
  EXPECT_EQ(output_of(imports + allocation + " | sed 's/^c_api_[a-z]*.cpp.o.*/c_api/' | uniq"),
            "c_api\n");
  EXPECT_EQ(shell(imports + "'abort|terminate|throw|assert|exit'").out, "");
}

#ifdef __x86_64__
// The linker could choose such a function for a processor that lacks the instructions.
TEST_F(LibraryBuild, NoWideTierOffersTheLinkerAnInlineFunction) {
  const std::string symbols =
      "nm -AC " + build + "/sw/libroundfold.a | grep -E ':[a-z_0-9]*_avx(2|512).cpp.o:' | grep ";
  EXPECT_NE(output_of(symbols + "' T '"), "");
  EXPECT_EQ(shell(symbols + "' W '").out, "");
}

TEST_F(LibraryBuild, ItsTestsPassOnAProcessorWithoutAvx) {
  REQUIRE_TOOL("qemu-x86_64");
  EXPECT_THAT(output_of("qemu-x86_64 -cpu Nehalem " + build + "/roundfold-library-tests"),
              AllOf(HasSubstr("OK ] Tiers/Skeins.ThreadsChangeNoDigest/portable"),
                    HasSubstr("SKIPPED ] Tiers/Skeins.ThreadsChangeNoDigest/avx2")));
}
#endif

TEST_F(LibraryBuild, NoBranchOrAddressDependsOnASecret) {
  REQUIRE_TOOL("valgrind");
  const std::string check = "valgrind -q --error-exitcode=9 " + build + "/roundfold-secrets";
  EXPECT_THAT(output_of(check),
              HasSubstr(tier_supported(Tier::avx2) ? "ran avx2" : "ran portable"));
  expect_error(check + " hpc", 9, "uninitialised value");
}

}  // namespace
}  // namespace roundfold
