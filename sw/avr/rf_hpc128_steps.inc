; The steps of HPC's rounds. They expand in place, or, if RF_SMALL is defined, become calls.

#include "rf_hpc128_words.inc"

#define round 27
#define ROUNDS 8
#define BLOCK_BITS 128

; The arguments, on the stack at Y.
#define BLOCK 1
#define SPICE 3
#define TABLE 5

#ifdef RF_SMALL

; Calls the routine `name`, which its first use makes of `body`.
.macro shared name, body:vararg
    .ifndef \name
        .pushsection .text.\name, "ax", @progbits
\name:  \body
        ret
        .popsection
    .endif
        rcall \name
.endm

; Whole bytes move here, and the bits in a routine that all shifts share.
.macro left source, bits
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
        .if \i < \bits / 8
            clr t + \i
        .elseif (\bits / 8) % 2 == 1
            mov t + \i, \source + \i - \bits / 8
        .elseif \i % 2 == 0 && \source - \bits / 8 != t
            movw t + \i, \source + \i - \bits / 8
        .endif
    .endr
        ldi scratch, 1 << (\bits % 8)
        shared shift_bits_left, multiply_up t, 0
.endm

.macro right source, bits
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .if \i + \bits / 8 > 7
            clr t + \i
        .elseif (\bits / 8) % 2 == 1
            mov t + \i, \source + \i + \bits / 8
        .elseif \i % 2 == 0 && \source + \bits / 8 != t
            movw t + \i, \source + \i + \bits / 8
        .endif
    .endr
        ldi scratch, 1 << (8 - \bits % 8)
        shared shift_bits_right, multiply_down t, 0
.endm

.macro apply operation, target, first=0
        shared \operation\()_t_into_\target, combine \operation, \target, t
.endm

.macro xor_left source, bits
        left \source, \bits
        apply eor, x
.endm

.macro xor_right source, bits
        right \source, \bits
        apply eor, x
.endm

.macro apply_fetched operation, target
        fetch
        apply \operation, \target
.endm

#else

.macro shared name, body:vararg
        \body
.endm

; t = source << bits. Its bytes that are wholly zero are not to be read.
.macro left source, bits
        shift_left \source, \bits
.endm

; t = source >> bits.
.macro right source, bits
        shift_right \source, \bits
.endm

; Combines t, from byte `first` on, into the target.
.macro apply operation, target, first=0
        combine \operation, \target, t, \first
.endm

; x ^= source << bits, where the source is not x. May change t.
.macro xor_left source, bits
        ldi scratch, 1 << \bits
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        mul \source + \i, scratch
        eor x + \i, r0
        .if \i < 7
            eor x + \i + 1, r1
        .endif
    .endr
.endm

; x ^= source >> bits. May change t.
.macro xor_right source, bits
        ldi scratch, 1 << (8 - \bits % 8)
        xor_product_down \source, (\bits / 8)
.endm

; Combines the word at Z into the target. May change t.
.macro apply_fetched operation, target
        combine_memory \operation, \target, Z
.endm

#endif

; x ^= source * scratch, a power of two, moved down by `bytes` + 1. The source may be x, unless
; `bytes` is 0.
.macro xor_product_down source, bytes
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .if \i + \bytes < 8
            mul \source + \i + \bytes, scratch
            eor x + \i, r1
            .if \i > 0
                eor x + \i - 1, r0
            .endif
        .endif
    .endr
.endm

; t = the word at Z.
.macro fetch
        shared fetch_t, load t, Z
.endm

; Z = the address of table word `scratch`.
.macro find_in_table
        shared point_into_table, point_at_word TABLE, scratch
.endm

.macro find_constant_word index
        ldi scratch, \index
        find_in_table
.endm

.macro find_round_word
        ldi scratch, BLOCK_BITS + 16
        add scratch, round
        find_in_table
.endm

; Table word x mod 256.
.macro find_u
        mov scratch, x
        find_in_table
.endm

; Table word x + 3 * round + 1, mod 256.
.macro find_v
        ldi scratch, 1
        add scratch, x
    .rept 3
        add scratch, round
    .endr
        find_in_table
.endm

.macro point_at_spice_word
        eor scratch, round
        point_at_word SPICE, scratch
.endm

; Spice word round ^ flips.
.macro find_spice flips
        ldi scratch, \flips
        shared point_into_spice, point_at_spice_word
.endm

.macro apply_spice operation, flips
        find_spice \flips
        apply_fetched \operation, x
.endm

; x ^= t << 8.
.macro xor_t_a_byte_up
    .irp i, 1, 2, 3, 4, 5, 6, 7
        eor x + \i, t + \i - 1
    .endr
.endm

; x ^= x >> (33 + round), which undoes itself.
.macro fold_high_half
        ldi ZL, 7
        sub ZL, round
        power_of_two ZL
        xor_product_down x, 4
.endm

; ZL = 22 + x mod 32.
.macro find_variable_shift
        mov ZL, x
        andi ZL, 31
        subi ZL, -22
.endm

; Adds or subtracts (x << 32) ^ (pi + 128). The shifted half is x's as it is before an addition, and
; so after a subtraction.
.macro apply_pi operation
        load_word_constant (PI + BLOCK_BITS)
    .ifc \operation, sub
        .irp i, 0, 1, 2, 3
            combine_byte sub, (\i == 0), (x + \i), (t + \i)
        .endr
    .endif
    .irp i, 0, 1, 2, 3
        eor t + 4 + \i, x + \i
    .endr
    .ifc \operation, sub
        .irp i, 4, 5, 6, 7
            sbc x + \i, t + \i
        .endr
    .else
        apply add, x
    .endif
.endm

.macro push_t
        save t, (t + 1), (t + 2), (t + 3), (t + 4), (t + 5), (t + 6), (t + 7)
.endm

.macro pop_t
        restore t, (t + 1), (t + 2), (t + 3), (t + 4), (t + 5), (t + 6), (t + 7)
.endm
