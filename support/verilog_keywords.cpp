#include "support/verilog_keywords.hpp"

#include "support/text.hpp"

namespace roundfold {
namespace {

constexpr std::string_view verilog_keywords =
    "always and assign automatic begin buf bufif0 bufif1 case casex casez cmos deassign default "
    "defparam disable edge else end endcase endfunction endgenerate endmodule endprimitive "
    "endspecify endtable endtask event for force forever fork function generate genvar highz0 "
    "highz1 if ifnone initial inout input integer join large localparam macromodule medium module "
    "nand negedge nmos nor noshowcancelled not notif0 notif1 or output parameter pmos posedge "
    "primitive pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent rcmos real "
    "realtime reg release repeat rnmos rpmos rtran rtranif0 rtranif1 scalared showcancelled "
    "signed small specify specparam strong0 strong1 supply0 supply1 table task time tran tranif0 "
    "tranif1 tri tri0 tri1 triand trior trireg unsigned vectored wait wand weak0 weak1 while wire "
    "wor xnor xor";

// With the words of configurations, which most tools let a Verilog module use as names.
constexpr std::string_view later_keywords =
    "accept_on alias always_comb always_ff always_latch assert assume before bind bins binsof bit "
    "break byte cell chandle checker class clocking config const constraint context continue "
    "cover covergroup coverpoint cross design dist do endchecker endclass endclocking endconfig "
    "endgroup endinterface endpackage endprogram endproperty endsequence enum eventually expect "
    "export extends extern final first_match foreach forkjoin global iff ignore_bins illegal_bins "
    "implements implies import incdir include inside instance int interconnect interface "
    "intersect join_any join_none let liblist library local logic longint matches modport nettype "
    "new nexttime null package packed priority program property protected pure rand randc "
    "randcase randsequence ref reject_on restrict return s_always s_eventually s_nexttime s_until "
    "s_until_with sequence shortint shortreal soft solve static string strong struct super "
    "sync_accept_on sync_reject_on tagged this throughout timeprecision timeunit type typedef "
    "union unique unique0 until until_with untyped use uwire var virtual void wait_order weak "
    "wildcard with within";

std::set<std::string_view> set_of_words(std::string_view list) {
  const auto words = split(list, ' ');
  return {words.begin(), words.end()};
}

bool stands_as_name(const HdlTokens& tokens, std::size_t at) {
  const std::string_view before = tokens[at - 1].text;
  const std::string_view after = tokens[at + 1].text;
  if (is_among(before, ". assign posedge negedge genvar")) return true;
  if (is_among(before, "module task function")) return is_among(after, "( ; #");
  if (before == ":") return tokens[at - 2].text == "begin";
  if (after == "(" && tokens[at + 2].text == ".") return true;
  // These may follow an operand or a label, as in `a[0] iff (b)`.
  const bool is_operator =
      is_among(tokens[at].text,
               "iff with throughout within intersect until assert assume cover return foreach");
  if (after == "(" && is_operator) return false;
  const bool follows_module_name =
      tokens[at - 1].is_word() && !is_hdl_keyword(before) &&
      is_among(tokens[at - 2].text, "; end begin generate endgenerate");
  if (after == "(" && follows_module_name) return true;
  if (is_among(before, "] reg integer")) return is_among(after, "; , ) = [ (");
  if (is_among(before, "^ & | ~ !")) return !after.starts_with('\'');
  return is_among(before, "input output inout wire signed real time parameter localparam ,") &&
         is_among(after, "; , ) =");
}

}  // namespace

bool is_built_in_class(std::string_view word) {
  return is_among(word, "mailbox process semaphore");
}

bool is_systemverilog_keyword(std::string_view word) {
  static const auto all = set_of_words(later_keywords);
  return all.contains(word) || is_built_in_class(word);
}

bool is_hdl_keyword(std::string_view word) {
  static const auto all = set_of_words(verilog_keywords);
  return all.contains(word) || is_systemverilog_keyword(word);
}

std::set<std::string> keywords_used_as_names(const HdlTokens& tokens) {
  std::set<std::string> names;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!is_systemverilog_keyword(tokens[i].text)) continue;
    if (stands_as_name(tokens, i)) names.emplace(tokens[i].text);
  }
  return names;
}

}  // namespace roundfold
