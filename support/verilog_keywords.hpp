// The words that Verilog-2001 reserves, and those that SystemVerilog adds.
#pragma once

#include <set>

#include "support/hdl_tokens.hpp"

namespace roundfold {

bool is_systemverilog_keyword(std::string_view word);  // and no keyword of Verilog-2001
bool is_hdl_keyword(std::string_view word);            // of either

// These count as keywords, since Verilator reserves them, even when they are escaped.
bool is_built_in_class(std::string_view word);

// SystemVerilog's keywords that stand somewhere in this source where only a name can.
std::set<std::string> keywords_used_as_names(const HdlTokens& tokens);

}  // namespace roundfold
