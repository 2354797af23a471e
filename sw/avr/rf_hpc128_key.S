; HPC's key expansion, for the sub-cipher Medium. RF_HPC_1998, if defined, selects the schedule as
; submitted, which has equivalent keys.

#include "rf_hpc128_words.inc"

#define EULER 0x25B946EBC0B36173
#define ROOT_2_ROTATED 0x2217AB5F4F0B8AC6  /* by the sub-cipher's number */
#define SUB_CIPHER 3
#define PASSES 3

; The stirring has eight words, a to h. Word c stays in registers, and the others are in a frame at
; Y, where c's place holds the table's address and the pass.
#define c y
#define step 27
#define A 0
#define B 8
#define TABLE 16
#define PASS 18
#define D 24
#define E 32
#define F 40
#define G 48
#define H 56
#define FRAME_BYTES 64

; Writes the table that Z points at, for a key of `scratch` bytes, and leaves Z three words from
; its end.
.macro fill
        load_word_constant (PI + SUB_CIPHER)
        store t, Z
        ; The key's length in bits, times e.
        clr step
        load_word_constant (EULER << 3)
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        mul t + \i, scratch
        add r0, step
        ldi step, 0
        adc step, r1
        std Z + 8 + \i, r0
    .endr
        load_word_constant ROOT_2_ROTATED
        store t, Z, 16
        copy y, t

        ; y is the latest word, and Z points at the third before the next.
        ldi step, 256 - 3
.Lfill:
        ; A rotation right by 23 is one by three bytes, and one left by a bit.
    .irp i, 5, 6, 7, 0, 1, 2, 3, 4
        ld t + \i, Z+
    .endr
        bst t + 7, 7
        combine add, t, t
        bld t, 0
        combine_memory eor, t, Z
        combine add, y, t
        store y, Z, 16
        dec step
        brne .Lfill
.endm

.macro stir_step
        ; a ^= (K[i] ^ K[i + 83]) + K[a]
        point_at_word TABLE, step
        load t, Z
#ifndef RF_HPC_1998
        combine add, c, t
#endif
        ldi scratch, 83
        add scratch, step
        point_at_word TABLE, scratch
        combine_memory eor, t, Z
        ldd scratch, Y + A
        point_at_word TABLE, scratch
        combine_memory add, t, Z
        combine_memory eor, t, Y, A
        store t, Y, A

        ; b += a
        load x, Y, B
        combine add, x, t
        store x, Y, B
        mov ZL, x

        ; d = (d ^ c) + (a >> 13)
        shift_right t, 13
        load x, Y, D
        combine eor, x, c
        combine add, x, t
        store x, Y, D

        ; f = (f - e) ^ (d << b mod 32)
        shift_left_by_count x, 0
        load x, Y, F
        combine_memory sub, x, Y, E
        combine eor, x, t
        store x, Y, F

        ; e ^= b << 11; h = (h ^ g) | (d + e); e -= d
        load t, Y, B
        shift_left t, 11
        load x, Y, E
        combine eor, x, t, 1
        copy t, x
        combine_memory sub, x, Y, D
        store x, Y, E
        combine_memory add, t, Y, D
        load x, Y, H
        combine_memory eor, x, Y, G
        combine or, x, t
        store x, Y, H

        ; g += c >> 17; a -= g ^ i; a += h
        combine_memory add, x, Y, A
        shift_right c, 17
        combine_memory add, t, Y, G
        eor t, step
        combine sub, x, t
        eor t, step
        store x, Y, A

        ; c -= f; g ^= f; b ^= f + pi
        load x, Y, F
        combine sub, c, x
        combine eor, t, x
        store t, Y, G
        load_word_constant PI
        combine add, x, t
        combine_memory eor, x, Y, B
        store x, Y, B

        ; c = (c + (h >> pass)) ^ b
        load t, Y, H
        ldd scratch, Y + PASS
        rjmp 2f
1:      lsr t + 7
    .irp i, 6, 5, 4, 3, 2, 1, 0
        ror t + \i
    .endr
2:      dec scratch
        brpl 1b
        combine add, c, t
        combine eor, c, x

        ; K[i] = c + g
        load t, Y, G
        combine add, t, c
        point_at_word TABLE, step
        store t, Z
.endm

#define table_address x
#define key_address (x + 2)
#define key_bytes (x + 4)

public rf_hpc128_set_key
        save CALL_SAVED
        movw table_address, r24
        movw key_address, r22
        mov key_bytes, r20
        mov scratch, r20
        movw Z_PAIR, table_address
        fill

        movw X_PAIR, key_address
        movw Y_PAIR, table_address
        mov t, key_bytes
        rjmp 2f
1:      ld r0, X+
        ld r1, Y
        eor r0, r1
        st Y+, r0
2:      subi t, 1
        brcc 1b

        ; The stirring starts from the table's last eight words.
        adiw ZL, 24
        ldi scratch, FRAME_BYTES
1:      ld r0, -Z
        push r0
        dec scratch
        brne 1b
        get_stack_pointer Y_PAIR
        adiw YL, 1
        load c, Y, TABLE
        std Y + TABLE, table_address
        std Y + TABLE + 1, table_address + 1

        clr step
        clr scratch
.Lpass: std Y + PASS, scratch
.Lstep: stir_step
        inc step
        breq 1f
        rjmp .Lstep
1:      ldd scratch, Y + PASS
        inc scratch
        cpi scratch, PASSES
        breq 1f
        rjmp .Lpass

1:      grow_stack Y_PAIR, -FRAME_BYTES
        clr r1
        restore CALL_SAVED
        ret
