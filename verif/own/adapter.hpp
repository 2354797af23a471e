// Gives someone else's core our ports, by writing the adapter that its ports file describes.
#pragma once

#include "verif/own/pacing.hpp"

namespace roundfold {

// Adds the text of a ports file to a core's sources, with those of the adapter's parts.
HdlDesign with_ports_file(HdlDesign core, const std::string& text);

// `given` is what `with_ports_file` made. Throws InputError.
OwnRtl adapted_rtl(const Design& kind, const OwnCore& core, const HdlDesign& given);

}  // namespace roundfold
