// What is always true of rf_threefish_folded_engine, and how far its step has come, for a checker
// that sets Words, Width, AllMixes, Chains and ResultBeats.
localparam int Slices = 64 / Width;
localparam int Rounds = (Words == 16) ? 80 : 72;
localparam int Subkeys = Rounds / 4 + 1;

// An operation of the serial machine.
localparam int PlainClocks = Slices + 1;
localparam int PacedClocks = Slices + 4;

localparam int ClocksToEmit = (AllMixes != 0) ? 3 : 5;  // from that step's start to its first beat

function automatic int cipher_clocks(input bit decrypts);
  if (AllMixes != 0) cipher_clocks = (Rounds + Subkeys) * Slices + 2;
  else cipher_clocks = (Rounds * (decrypts ? Words : Words / 2) + Subkeys * Words) * PlainClocks;
endfunction

logic result_is_due;  // the checker fills this in, for the steps before Emit

logic [3:0] step;
logic wiping, loading_key, loading_tweak, loading_block, extending, ciphering, emitting;
logic step_begins, engine_is_sound;
logic [7:0] issued;  // beats, in a step that loads or emits
logic [7:0] result_beats_left;
logic [15:0] step_clocks_left;  // at most, if the step is not starved
logic [15:0] emit_clocks_left;  // until its next beat

assign wiping = step == rf_threefish_folded_pkg::Wipe;
assign loading_key = step == rf_threefish_folded_pkg::LoadKey;
assign loading_tweak = step == rf_threefish_folded_pkg::LoadTweak;
assign loading_block = step == rf_threefish_folded_pkg::LoadBlock;
assign extending = step == rf_threefish_folded_pkg::ExtendKey;
assign ciphering = step == rf_threefish_folded_pkg::Cipher;
assign emitting = step == rf_threefish_folded_pkg::Emit;

logic operation_begins, machine_is_sound;
logic [15:0] fetch_clocks_left;  // until the next beat, if none is on its way out

if (AllMixes != 0) begin : \dut.core0.u_engine.g_parallel.u_machine 
  `include "rf_folded_parallel.svh"
end else begin : \dut.core0.u_engine.g_serial.u_machine 
  `include "rf_folded_serial.svh"
end

if (1) begin : \dut.core0.u_engine 
  (* hierconn *) logic [3:0] step_i;
  (* hierconn *) logic blocked_q, fetching_q, fetching_last_q;

  assign step = step_i;

  logic [7:0] unfetched;
  logic holds_beat, output_is_sound;

  always_comb begin
    if (emitting) unfetched = (issued < 8'(ResultBeats)) ? 8'(ResultBeats) - issued : '0;
    else unfetched = result_is_due ? 8'(ResultBeats) : '0;
  end

  assign holds_beat = fetching_q || out_valid_o;
  assign result_beats_left = unfetched + 8'(holds_beat);
  assign output_is_sound = (!blocked_q || (holds_beat && (emitting || operation_begins))) &&
      (!holds_beat || blocked_q || !emitting || operation_begins) &&
      (!fetching_q || (emitting && blocked_q && !out_valid_o && issued != '0)) &&
      (!fetching_q || fetching_last_q == (unfetched == '0));

  assign engine_is_sound = machine_is_sound && output_is_sound;
  assign emit_clocks_left = fetching_q ? 16'd1 : fetch_clocks_left;
end
