; Arithmetic on words of 64 bits, for HPC. A word is eight registers, named by the lowest, and all
; shifts are multiplications, whose time does not depend on the count.

#include "rf_avr.inc"

#define x 2
#define y 10
#define t 18        /* takes constants */
#define scratch 26

#define PI 0x2B992DDFA23249D6

.macro copy target, source
    .irp i, 0, 2, 4, 6
        movw \target + \i, \source + \i
    .endr
.endm

; One byte of an operation: add, sub, eor or or.
.macro combine_byte operation, is_lowest, target, source
    .if \is_lowest
        \operation \target, \source
    .else
        .ifc \operation, add
            adc \target, \source
        .else
            .ifc \operation, sub
                sbc \target, \source
            .else
                \operation \target, \source
            .endif
        .endif
    .endif
.endm

; Leaves out the bytes below `first`, where the source is known to be zero.
.macro combine operation, target, source, first=0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .if \i >= \first
            combine_byte \operation, (\i == \first), (\target + \i), (\source + \i)
        .endif
    .endr
.endm

.macro combine_memory operation, target, pointer, offset=0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ldd r0, \pointer + \offset + \i
        combine_byte \operation, (\i == 0), (\target + \i), r0
    .endr
.endm

.macro load target, pointer, offset=0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ldd \target + \i, \pointer + \offset + \i
    .endr
.endm

.macro store source, pointer, offset=0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        std \pointer + \offset + \i, \source + \i
    .endr
.endm

.macro load_word_constant value
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ldi t + \i, ((\value) >> (8 * \i)) & 0xFF
    .endr
.endm

; Z = the address of word `index`, a register, of the array whose address is at Y + array.
.macro point_at_word array, index
        ldi ZL, 8
        mul \index, ZL
        ldd ZL, Y + \array
        ldd ZH, Y + \array + 1
        add ZL, r0
        adc ZH, r1
.endm

; t = source * scratch, a power of two, moved up by whole bytes; t's bytes below those are left
; alone. The source may be t.
.macro multiply_up source, bytes
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
        .if \i >= \bytes
            mul \source + \i - \bytes, scratch
            mov t + \i, r0
            .if \i < 7
                or t + \i + 1, r1
            .endif
        .endif
    .endr
.endm

; The same, moved down by `bytes` + 1, with zeros above.
.macro multiply_down source, bytes
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .if \i + \bytes < 8
            mul \source + \i + \bytes, scratch
            mov t + \i, r1
            .if \i > 0
                or t + \i - 1, r0
            .endif
        .else
            clr t + \i
        .endif
    .endr
.endm

; t = source << bits, but for the bytes that are wholly zero. `bits` is no multiple of 8.
.macro shift_left source, bits
        ldi scratch, 1 << (\bits % 8)
        multiply_up \source, (\bits / 8)
.endm

.macro shift_right source, bits
        ldi scratch, 1 << (8 - \bits % 8)
        multiply_down \source, (\bits / 8)
.endm

; scratch = 1 << (count mod 8). A skipped instruction takes as long as one that runs.
.macro power_of_two count
        ldi scratch, 1
        sbrc \count, 1
        ldi scratch, 4
        sbrc \count, 0
        lsl scratch
        sbrc \count, 2
        swap scratch
.endm

; t = source << ZL, where ZL is below 32, or below 64 if `is_long`. The source is not t.
.macro shift_left_by_count source, is_long
        power_of_two ZL
        multiply_up \source, 0
        clr r0
        clr r1
    .irp i, 7, 6, 5, 4, 3, 2, 1
        sbrc ZL, 3
        mov t + \i, t + \i - 1
    .endr
        sbrc ZL, 3
        clr t
        move_pairs_up 4, 2
    .if \is_long
        move_pairs_up 5, 4
    .endif
.endm

; Moves t up by so many bytes, if that bit of ZL is set. r0 and r1 are zero.
.macro move_pairs_up bit, bytes
    .irp i, 6, 4, 2, 0
        sbrc ZL, \bit
        .if \i >= \bytes
            movw t + \i, t + \i - \bytes
        .else
            movw t + \i, r0
        .endif
    .endr
.endm
