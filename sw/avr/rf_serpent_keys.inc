; Serpent's key schedule, for both variants. The last eight prekeys are in a window on the stack,
; where prekey i replaces prekey i - 8.
;
; The generator adds `sboxes` and `inverse_sboxes`: rows of jumps to routines that work on one byte
; of each word, in r18 to r21, and also change r22 and r23.

#include "rf_avr.inc"

#define word 18
#define rotated 22
#define window 2
#define index 16  /* of the next prekey */
#define factor 17

#define ROUNDS 32
#define KEY_BYTES 32
#define GOLDEN_RATIO 0x9E3779B9

; rotated = word, rotated left by the logarithm of `factor`.
routine rotate
        mul word, factor
        movw rotated, r0
        mul word + 2, factor
        movw rotated + 2, r0
        mul word + 1, factor
        or rotated + 1, r0
        or rotated + 2, r1
        mul word + 3, factor
        or rotated + 3, r0
        or rotated, r1
        clr r1
        ret

; Points X at the place of the prekey so many after the one whose offset is in ZL.
.macro point_at_prekey distance
        mov XL, ZL
        subi XL, -4 * (\distance)
        andi XL, KEY_BYTES - 4
        clr XH
        add XL, window
        adc XH, window + 1
.endm

.macro xor_prekey distance
        point_at_prekey \distance
    .irp i, 0, 1, 2, 3
        ld r0, X+
        eor word + \i, r0
    .endr
.endm

.macro find_prekey_offset
        mov ZL, index
        lsl ZL
        lsl ZL
.endm

.macro load_golden_ratio
    .irp i, 0, 1, 2, 3
        ldi word + \i, lo8(GOLDEN_RATIO >> (8 * \i))
    .endr
        eor word, index
.endm

; Makes four prekeys, and points X at the first. A rotation by 11 is one by 3 and a renaming of
; bytes, so byte i of the latest prekey is in rotated + (i + 3) mod 4.
routine next_prekeys
        ldi factor, 1 << 3
        find_prekey_offset
        point_at_prekey -1
    .irp i, 3, 0, 1, 2
        ld rotated + \i, X+
    .endr
1:      load_golden_ratio
    .irp i, 0, 1, 2, 3
        eor word + \i, rotated + (\i + 3) % 4
    .endr
        xor_prekey -3
        xor_prekey -5
        xor_prekey -8
        rcall rotate
    .irp i, 2, 1, 0, 3
        st -X, rotated + \i
    .endr
        inc index
        subi ZL, -4
        mov word, index
        andi word, 3
        breq 2f
        rjmp 1b
2:      sbiw XL, 12
        ret

; Points a pair at entry r18 mod 8 of a row of jumps.
.macro choose_sbox pair, row
        andi r18, 7
        clr r19
        subi r18, lo8(-(gs(\row)))
        sbci r19, hi8(-(gs(\row)))
        movw \pair, r18
.endm

; r18 = the round of the four prekeys before `index`, plus one.
.macro count_subkeys
        mov r18, index
        lsr r18
        lsr r18
.endm

; The S-box of that round's subkey: 3 - round.
.macro choose_key_sbox pair
        count_subkeys
        neg r18
        subi r18, -4
        choose_sbox \pair, sboxes
.endm

; r18 to r21 = one byte of each word of the subkey whose prekeys are at X, which moves on.
.macro make_subkey_column sbox
        movw Z_PAIR, X_PAIR
    .irp i, 0, 1, 2, 3
        ldd word + \i, Z + 4 * \i
    .endr
        adiw XL, 1
        movw Z_PAIR, \sbox
        icall
.endm

; Returns false from set_key unless the key's length, in r20, is legal.
.macro check_key_length
        mov r18, r20
        dec r18
        cpi r18, KEY_BYTES
        brlo 1f
        clr r24
        ret
1:
.endm

; Copies the key of r20 bytes at r22 to X, followed by a one and zeros.
.macro pad_key
        movw Z_PAIR, r22
        clr r18
        ldi r19, 1
1:      cp r18, r20
        brlo 2f
        st X+, r19
        clr r19
        rjmp 3f
2:      ld r0, Z+
        st X+, r0
3:      inc r18
        cpi r18, KEY_BYTES
        brne 1b
.endm

; Leaves X at the window too.
.macro open_window
        grow_stack X_PAIR, KEY_BYTES
        adiw XL, 1
        movw window, X_PAIR
        clr index
.endm

.macro close_window
        grow_stack X_PAIR, -KEY_BYTES
.endm
