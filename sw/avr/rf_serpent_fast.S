; Serpent's key setup, for stored subkeys. The generator adds encryption and decryption.
;
; Their S-box circuits leave out all complements, which are made up for here: each subkey is xored
; with a row of the generated `subkey_masks`. Row 0 is for the first subkey, rows 1 to 8 are for the
; following ones in turn, and row 9 is for the last.

#include "rf_serpent_keys.inc"

#define key_sbox 4
#define masks 24  /* only between two calls of next_prekeys */
#define columns 17
#define SAVED 2, 3, 4, 5, 16, 17, 28, 29

public rf_serpent_set_key
        check_key_length
        save SAVED
        movw Y_PAIR, r24
        open_window
        pad_key
.Lsubkey:
        rcall next_prekeys
        choose_key_sbox key_sbox
        count_subkeys
        subi r18, 2
        brcs 1f
        andi r18, 7
        cpi index, 4 * (ROUNDS + 1)
        brne 1f
        inc r18
1:      inc r18
        swap r18
        load_constant masks, subkey_masks
        add masks, r18
        adc masks + 1, r1
        ldi columns, 4
2:      make_subkey_column key_sbox
        movw Z_PAIR, masks
    .irp i, 0, 1, 2, 3
        lpm r0, Z+
        eor r0, word + \i
        std Y + 4 * \i, r0
    .endr
        movw masks, Z_PAIR
        adiw YL, 1
        dec columns
        brne 2b
        adiw YL, 12
        cpi index, 4 * (ROUNDS + 1)
        brne .Lsubkey
        close_window
        restore SAVED
        ldi r24, 1
        ret
