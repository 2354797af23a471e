// SPDX-License-Identifier: MIT
// What the modules of a board image share: the layout of its ROM.
package rf_board_pkg;

  // The design's name comes first, laid out as the board's registers show it. Then come the steps
  // of the self-test, each of which is {kind, address, word}.
  localparam int FirstStep = 32;
  localparam int RomBits = 42;

  // A ROM that reads as zeros must fail the test, so zero is a read of MAGIC that expects zero.
  localparam logic [1:0] Read = 2'd0;  // must give the word
  localparam logic [1:0] Write = 2'd1;
  localparam logic [1:0] Await = 2'd2;  // reads until the word's bits are all set
  localparam logic [1:0] Refused = 2'd3;  // a read that must fail

endpackage
