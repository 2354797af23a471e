; Threefish in little flash. The block stays in memory, and one word at a time is in r18 to r25.
;
; Three generated tables follow this text. `key_parity` is the constant of that name. A row of
; `mixes` or of `unmixes` has the offsets of a MIX's two words and its left rotation plus 3.
; Each table covers eight rounds, in the order in which they run.

#include "rf_threefish.inc"

#define word 18
#define block 2
#define context 4
#define number 6  /* of the subkey */
#define count 17
#define SAVED 2, 3, 4, 5, 6, 16, 17, 28, 29

#define LAST_SUBKEY 18
#define ROW_BYTES 3

; word += [Y], which moves on.
.macro add_from_memory
        ld r0, Y+
        add word, r0
    .irp i, 1, 2, 3, 4, 5, 6, 7
        ld r0, Y+
        adc word + \i, r0
    .endr
.endm

; [X] += word, or -=, and X moves on.
.macro change_memory first_step, later_step
        ld r0, X
        \first_step r0, word
        st X+, r0
    .irp i, 1, 2, 3, 4, 5, 6, 7
        ld r0, X
        \later_step r0, word + \i
        st X+, r0
    .endr
.endm

; Rotates the word left by r16 - 3: first by the nearest number of whole bytes, then by bits.
.macro rotate
        sbrs r16, 5
        rjmp 1f
    .irp i, 0, 2
        movw r0, word + \i
        movw word + \i, word + \i + 4
        movw word + \i + 4, r0
    .endr
1:      sbrs r16, 4
        rjmp 2f
        movw r0, word + 6
    .irp i, 6, 4, 2
        movw word + \i, word + \i - 2
    .endr
        movw word, r0
2:      sbrs r16, 3
        rjmp 3f
        mov r0, word + 7
    .irp i, 7, 6, 5, 4, 3, 2, 1
        mov word + \i, word + \i - 1
    .endr
        mov word, r0
3:      clr r1
        andi r16, 7
        subi r16, 3
        breq 6f
        brpl 5f
        mov r0, word
4:      lsr r0
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
        ror word + \i
    .endr
        inc r16
        brne 4b
        rjmp 6f
5:      lsl word
    .irp i, 1, 2, 3, 4, 5, 6, 7
        rol word + \i
    .endr
        adc word, r1
        dec r16
        brne 5b
6:
.endm

; Points a pair at the word of the block that the table names next.
.macro point_at_word pair
        lpm r0, Z+
        movw \pair, block
        add \pair, r0
        adc \pair + 1, r1
.endm

; Adds or subtracts subkey `number`, a word at a time.
.macro apply_subkey change
        movw X_PAIR, block
        clr count
1:      clr word
        clr word + 1
    .irp i, 2, 4, 6
        movw word + \i, word
    .endr
        cpi count, WORDS - 1
        brne 2f
        mov word, number
2:      mov ZL, count
        ldi ZH, WORDS + 1
        movw Y_PAIR, context
        rcall add_scheduled_word
        mov ZL, count
        subi ZL, WORDS - 3
        cpi ZL, 2
        brsh 3f
        ldi ZH, 3
        movw Y_PAIR, context
        add_constant Y_PAIR, TWEAK
        rcall add_scheduled_word
3:      rcall \change
        inc count
        cpi count, WORDS
        brne 1b
.endm

; Of the ZH words at Y, adds word (number + ZL) mod ZH.
routine add_scheduled_word
        add ZL, number
1:      sub ZL, ZH
        brcc 1b
        add ZL, ZH
        lsl ZL
        lsl ZL
        lsl ZL
        add YL, ZL
        adc YH, r1
        add_from_memory
        ret

routine add_to_memory
        change_memory add, adc
        ret

routine subtract_from_memory
        change_memory sub, sbc
        ret

; Takes the arguments, and makes both parity words, a byte of each at a time.
routine prepare
        movw block, r22
        movw context, r24
        load_constant Z_PAIR, key_parity
        ldi count, 8
1:      movw Y_PAIR, r24
        lpm r18, Z+
        ldi r16, WORDS
2:      ld r0, Y
        eor r18, r0
        adiw YL, 8
        dec r16
        brne 2b
        st Y, r18
        ldd r18, Y + 8
        ldd r0, Y + 16
        eor r18, r0
        std Y + 24, r18
        adiw r24, 1
        dec count
        brne 1b
        ret

public THREEFISH(encrypt)
        save SAVED
        rcall prepare
        clr number
.Lencrypt_subkey:
        apply_subkey add_to_memory
        ldi count, LAST_SUBKEY
        cp number, count
        brne 1f
        restore SAVED
        ret
1:      load_constant Z_PAIR, mixes
        sbrc number, 0
        adiw ZL, 2 * WORDS * ROW_BYTES
        inc number
        ldi count, 2 * WORDS
.Lmix:  point_at_word X_PAIR
        point_at_word Y_PAIR
        lpm r16, Z+
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ldd word + \i, Y + \i
    .endr
        change_memory add, adc
        rotate
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
        ld r0, -X
        eor r0, word + \i
        std Y + \i, r0
    .endr
        dec count
        breq 1f
        rjmp .Lmix
1:      rjmp .Lencrypt_subkey

public THREEFISH(decrypt)
        save SAVED
        rcall prepare
        ldi count, LAST_SUBKEY
        mov number, count
.Ldecrypt_subkey:
        apply_subkey subtract_from_memory
        tst number
        brne 1f
        restore SAVED
        ret
1:      load_constant Z_PAIR, unmixes
        sbrc number, 0
        adiw ZL, 2 * WORDS * ROW_BYTES
        dec number
        ldi count, 2 * WORDS
.Lunmix:
        point_at_word X_PAIR
        point_at_word Y_PAIR
        lpm r16, Z+
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ld r0, X+
        ldd word + \i, Y + \i
        eor word + \i, r0
    .endr
        rotate
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        std Y + \i, word + \i
    .endr
        sbiw XL, 8
        rcall subtract_from_memory
        dec count
        breq 1f
        rjmp .Lunmix
1:      rjmp .Ldecrypt_subkey
