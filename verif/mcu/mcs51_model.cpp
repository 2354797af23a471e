// A user's model in the 8052's simulator.
#include <fmt/format.h>

#include <algorithm>

#include "support/locations.hpp"
#include "support/template.hpp"
#include "verif/mcu/mcs51_program.hpp"
#include "verif/mcu/model_program.hpp"

namespace roundfold::mcu::mcs51 {
namespace {

constexpr const char* start_function = "roundfold_model_start";
constexpr std::size_t gap_bytes = 16;
constexpr std::uint8_t gap_paint = 0x5C;

// sdcc spills registers into the 120 bytes of direct RAM, which wide arithmetic soon fills. Each of
// these spills less there than the one before.
constexpr std::array memory_models{"--model-large",
                                   "--model-large --nogcse --noinvariant --noinduction",
                                   "--model-large --stack-auto"};

class ScriptedModel final : public ModelProgram {
 public:
  ScriptedModel(const Cache& cache, const Kernel& kernel) : ModelProgram(kernel) {
    build(cache, kernel);
    Address address = std::max<Address>(free_xdata.address, end_of_variables() + 512);
    for (const Place place : places) {
      addresses_[place] = address;
      address += bytes_at(place) + gap_bytes;
    }
    if (address > 0x10000) throw InputError("its data do not fit in 64 KiB of external RAM");
    first_values_ = first_values();
  }

 private:
  void build(const Cache& cache, const Kernel& kernel) {
    Files files = kernel.files();
    Strings sources = kernel.model.value().units;
    sources.emplace_back("model_start.asm");
    files[sources.back()] = read_file(data_folder() / "verif/mcu" / sources.back());
    std::vector<Strings> functions{all_functions(), counted_functions()};
    for (Strings& wanted : functions) wanted.emplace_back(start_function);

    for (const char* flags : memory_models) {
      flags_ = flags;
      files["Makefile"] =
          fill_template("sw/mcs51/Makefile.in", {{"title", "A model"},
                                                 {"model", flags},
                                                 {"defines", " -I."},
                                                 {"sdcc_libraries", " -lliblonglong"},
                                                 {"library", "model"},
                                                 {"sources", join(sources, " ")}});
      try {
        const std::vector<Image> images = build_images(cache, files, functions);
        whole_ = images[0];
        counted_ = images[1];
        return;
      } catch (const JobFailure& failure) {
        const bool lacks_ram =
            std::string_view(failure.what()).find("internal RAM") != std::string::npos;
        if (!lacks_ram || flags_ == memory_models.back()) throw;
      }
    }
  }

  [[nodiscard]] Address end_of_variables() const { return external_start + whole_.external_bytes; }

  // What sdcc's start-up code would leave in external RAM.
  [[nodiscard]] Bytes first_values() const {
    Bytes values(whole_.external_bytes);
    const auto code = ucsim::parse_intel_hex(read_file(whole_.program));
    const auto& symbols = whole_.symbols;
    for (std::size_t i = 0; i < symbols.at("l_XINIT"); ++i) {
      values.at(symbols.at("s_XISEG") - external_start + i) = code.at(symbols.at("s_XINIT") + i);
    }
    return values;
  }

  [[nodiscard]] Pointer pointer_to(Place place, std::size_t offset = 0) const {
    return {Space::xdata, addresses_.at(place) + offset};
  }

  // Unless functions are reentrant, arguments after the first go in variables of their own.
  void call(Session& session, const Step& step) const {
    std::vector<Bytes> passed;
    for (std::size_t i = 0; i < step.arguments.size(); ++i) {
      const Place* place = std::get_if<Place>(&step.arguments[i]);
      const Bytes value = place != nullptr
                              ? pointer_to(*place).as_argument()
                              : number_argument(std::get<std::size_t>(step.arguments[i]), 2);
      const auto variable = whole_.symbols.find(fmt::format("_{}_PARM_{}", step.function, i + 1));
      if (variable == whole_.symbols.end()) {
        passed.push_back(value);
      } else {
        session.write({Space::xdata, variable->second}, value);
      }
    }
    session.call(step.function, passed);
  }

  std::vector<Outcome> play(const std::vector<Step>& steps) override {
    const Conditions conditions{.most_instructions = 60'000'000};
    const Bytes gap(gap_bytes, gap_paint);
    Session session(whole_, conditions);
    session.write({Space::xdata, external_start}, first_values_);
    for (const Place place : places) session.write(pointer_to(place, bytes_at(place)), gap);
    session.call(start_function);
    for (const Step& step : steps) {
      session.write(pointer_to(step.source), step.data);
      call(session, step);
      session.read(pointer_to(Place::output), bytes_at(Place::output));
      session.read(pointer_to(step.result, bytes_at(step.result)), gap_bytes);
    }

    const SessionRecord record = session.play();
    std::vector<Outcome> outcomes;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (record.reads.at(2 * i + 1) != gap) {
        throw CheckFailure(steps[i].function + " writes past the end of its buffer, on the 8052");
      }
      const CallRecord& done = record.calls.at(i + 1);
      outcomes.push_back({done.cycles, done.stack_bytes, record.reads.at(2 * i)});
    }
    return outcomes;
  }

  [[nodiscard]] Figures sizes() const override {
    const std::size_t ram_bytes = counted_.variables.count() + counted_.external_bytes;
    return {.flash_bytes = counted_.flash_bytes,
            .ram_bytes = static_cast<std::int64_t>(ram_bytes),
            .flags = flags_,
            .note = "sdcc links whole files, so flash and RAM cover all their functions"};
  }

  Image whole_;
  Image counted_;
  std::string flags_;
  std::map<Place, Address> addresses_;
  Bytes first_values_;
};

}  // namespace

std::unique_ptr<Program> load_model(const Cache& cache, const Kernel& kernel) {
  return blaming_model(kernel, [&] { return std::make_unique<ScriptedModel>(cache, kernel); });
}

}  // namespace roundfold::mcu::mcs51
