// SPDX-License-Identifier: MIT
// Constants of Skein (Skein 1.3, sections 3.4 and 3.5).
package rf_skein_pkg;

  // No core needs all of these.
  /* verilator lint_off UNUSEDPARAM */

  // The type field of the tweak.
  localparam logic [5:0] TypeKey = 6'd0;
  localparam logic [5:0] TypeConfiguration = 6'd4;
  localparam logic [5:0] TypeMessage = 6'd48;
  localparam logic [5:0] TypeOutput = 6'd63;

  localparam int ConfigurationBytes = 32;
  localparam int OutputCounterBytes = 8;

  // The configuration is one block, so both the first and the last.
  localparam logic [127:0] ConfigurationTweak = {
    2'b11, TypeConfiguration, 120'(ConfigurationBytes)
  };

  // What a slot of rf_skein holds. In the last four it is hashing blocks of that type.
  typedef enum logic [2:0] {
    Vacant = 3'd0,
    Digest = 3'd1,
    Message = 3'd2,
    Output = 3'd3,
    Key = 3'd4,
    Configuration = 3'd5
  } phase_e;

  // The small part of a slot: its phase, five flags, its lap and its word of the tweak.
  localparam int TagBits = 3 + 5 + 7 + 2;

  /* verilator lint_on UNUSEDPARAM */

  // The first two words of the configuration block: "SHA3", version 1, and the length of the
  // output. The rest is zero in sequential hashing.
  function automatic logic [127:0] configuration(input int digest_bits);
    configuration = {64'(digest_bits), 64'h0000_0001_3341_4853};
  endfunction

endpackage
