; HPC's sub-cipher Medium, on blocks of 128 bits. The block is the words x and y.

#include "rf_hpc128_steps.inc"

.macro encrypt_round
        find_u
        fetch
        shared xor_t_up_into_x, xor_t_a_byte_up
        apply add, y
        combine eor, y, x
        right y, 11
        apply sub, x
        xor_left y, 2
        apply_spice sub, 4
        apply_pi add
        xor_right x, 17
        xor_right x, 34

        find_spice 0
        fetch
        apply eor, x
        left t, 5
        apply add, x
        fetch
        right t, 4
        apply eor, x
        apply add, y
        find_variable_shift
        shared shift_x_by_count, shift_left_by_count x, 1
        apply add, x, 2
        xor_right x, 23
        apply_spice sub, 7

        ; t = v, and then z = u ^ v. The low byte of x stays as it is.
        find_v
        fetch
        shared xor_t_up_into_x, xor_t_a_byte_up
        find_u
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        ld r0, Z+
        eor y + \i, r0
        eor t + \i, r0
    .endr
        push_t
        left t, 12
        apply sub, x, 1
        pop_t
        combine eor, x, t, 1
        right t, 5
        apply add, y
        combine add, y, x

        left y, 3
        apply add, x
        apply_spice eor, 2
        find_round_word
        apply_fetched add, x
        left x, 22
        apply add, x, 2
        xor_right y, 4
        apply_spice add, 1
        shared fold_x, fold_high_half
.endm

.macro decrypt_round
        shared fold_x, fold_high_half
        apply_spice sub, 1
        xor_right y, 4
        ; x += x << n is undone by x -= x << n and x += x << 2n, since 3n is at least 64.
        left x, 22
        apply sub, x, 2
        left x, 44
        apply add, x, 5
        find_round_word
        apply_fetched sub, x
        apply_spice eor, 2
        left y, 3
        apply sub, x

        combine sub, y, x
        find_v
        fetch
        find_u
        combine_memory eor, t, Z
        combine eor, x, t, 1
        push_t
        right t, 5
        apply sub, y
        apply_fetched eor, y
        pop_t
        left t, 12
        apply add, x, 1
        find_v
        fetch
        shared xor_t_up_into_x, xor_t_a_byte_up

        apply_spice add, 7
        xor_right x, 23
        xor_right x, 46
        find_variable_shift
        shared shift_x_by_count, shift_left_by_count x, 1
        apply sub, x, 2
        ; A count of 64 or more leaves nothing.
        lsl ZL
        shared shift_x_by_count, shift_left_by_count x, 1
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        sbrc ZL, 6
        clr t + \i
    .endr
        apply add, x, 5
        find_spice 0
        fetch
        right t, 4
        apply sub, y
        apply eor, x
        fetch
        left t, 5
        apply sub, x
        apply_fetched eor, x

        xor_right x, 17  ; undoes the shifts by 17 and 34 together
        apply_pi sub
        apply_spice add, 4
        xor_left y, 2
        right y, 11
        apply add, x
        combine eor, y, x
        find_u
        fetch
        apply sub, y
        shared xor_t_up_into_x, xor_t_a_byte_up
.endm

; Adds or subtracts table words `index` and `index` + 1.
.macro whiten operation, index
        find_constant_word \index
        apply_fetched \operation, x
        adiw ZL, 8
        apply_fetched \operation, y
.endm

.macro enter
        save CALL_SAVED
        save r25, r24, r23, r22, r21, r20
        get_stack_pointer Y_PAIR
        movw Z_PAIR, r20
        load x, Z
        load y, Z, 8
.endm

.macro leave
        restore ZH, ZL
        store x, Z
        store y, Z, 8
        restore r0, r0, r0, r0
        clr r1
        restore CALL_SAVED
        ret
.endm

public rf_hpc128_encrypt
        enter
        whiten add, BLOCK_BITS
        clr round
.Lround:
        encrypt_round
        inc round
        sbrs round, 3  ; set in ROUNDS, and in no lower number
        rjmp .Lround
        whiten add, (BLOCK_BITS + 8)
        leave

public rf_hpc128_decrypt
        enter
        whiten sub, (BLOCK_BITS + 8)
        ldi round, ROUNDS - 1
.Lundo_round:
        decrypt_round
        dec round
        sbrs round, 7
        rjmp .Lundo_round
        whiten sub, BLOCK_BITS
        leave
