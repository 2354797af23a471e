// A user's model in the AVR's simulator.
#include "verif/mcu/avr_program.hpp"
#include "verif/mcu/model_program.hpp"

namespace roundfold::mcu::avr {
namespace {

class SimulatedModel final : public ModelProgram {
 public:
  SimulatedModel(const Cache& cache, const Kernel& kernel)
      : ModelProgram(kernel),
        build_(build_program(cache, {.files = kernel.files(),
                                     .sources = kernel.model.value().units,
                                     .flags = model_flags(),
                                     .counted = counted_functions(),
                                     .all = all_functions()})),
        simulator_(build_.image, board()) {
    for (const Place place : places) buffers_[place] = simulator_.allocate(bytes_at(place));
  }

 private:
  static Strings model_flags() {
    return {"-std=gnu11", "-Os", "-ffunction-sections", "-fdata-sections", "-I."};
  }

  // Plain C is slow here, and may keep much on its stack, so that gets all the RAM that is left.
  [[nodiscard]] Board board() const {
    constexpr int end_of_ram = 0x4100;
    constexpr int margin = 512;
    int left = end_of_ram - build_.image.free_ram() - margin;
    for (const Place place : places) left -= static_cast<int>(bytes_at(place));
    if (left <= 0) throw InputError("its data, with its tables, do not fit in 16 KiB of RAM");
    return {.stack_bytes = left, .most_cycles = 200'000'000};
  }

  std::vector<Outcome> play(const std::vector<Step>& steps) override {
    std::vector<Outcome> outcomes;
    for (const Step& step : steps) {
      simulator_.write(buffers_.at(step.source), step.data);
      std::vector<Argument> arguments;
      for (const auto& argument : step.arguments) {
        const Place* place = std::get_if<Place>(&argument);
        arguments.push_back(
            {place != nullptr ? buffers_.at(*place).address : std::get<std::size_t>(argument)});
      }
      const Call call = simulator_.call(step.function, arguments,
                                        {buffers_.at(step.result), buffers_.at(Place::context)});
      outcomes.push_back(
          {call.cycles, call.stack_bytes, simulator_.read(buffers_.at(Place::output))});
    }
    return outcomes;
  }

  [[nodiscard]] Figures sizes() const override {
    return {.flash_bytes = build_.flash_bytes,
            .ram_bytes = build_.static_bytes,
            .flags = join(model_flags(), " ")};
  }

  Build build_;
  Simulator simulator_;
  std::map<Place, Buffer> buffers_;
};

}  // namespace

std::unique_ptr<Program> load_model(const Cache& cache, const Kernel& kernel) {
  return blaming_model(kernel, [&] { return std::make_unique<SimulatedModel>(cache, kernel); });
}

}  // namespace roundfold::mcu::avr
