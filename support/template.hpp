// Text in another language, such as HTML or SystemVerilog, lives in Mustache files.
#pragma once

#include "support/files.hpp"
#include "support/json.hpp"

namespace roundfold {

// `file` is relative to the data folder. Values are escaped if its name has ".html" in it, unless
// the tag has three braces. A section is left out for false, null and an empty list. Throws
// ToolError if the file is no template.
std::string fill_template(const fs::path& file, const Json& values);

}  // namespace roundfold
