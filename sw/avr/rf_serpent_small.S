; Serpent in little flash and RAM. Each subkey is made when it is due, and the block stays in
; memory, at Y.

#include "rf_serpent_keys.inc"

#define key_sbox 4
#define block_sbox 6
#define columns 17
#define SAVED 2, 3, 4, 5, 6, 7, 16, 17, 28, 29

; Within the linear transform. Word 2 is then in X and Z.
#define word_0 4

; `turn` rotates by whole bytes on the way: left in a load or a store, right if negative.
.macro load_word place, turn=0
    .irp i, 0, 1, 2, 3
        ldd word + (\i + 4 + \turn) % 4, Y + 4 * \place + \i
    .endr
.endm

.macro store_rotated place, turn=0
    .irp i, 0, 1, 2, 3
        std Y + 4 * \place + (\i + 4 + \turn) % 4, rotated + \i
    .endr
.endm

.macro rotate_by bits
        ldi factor, 1 << \bits
        rcall rotate
.endm

.macro xor_words target, source
    .irp i, 0, 1, 2, 3
        eor \target + \i, \source + \i
    .endr
.endm

.macro copy_word target, source
        movw \target, \source
        movw \target + 2, \source + 2
.endm

.macro xor_word_2_into target
        eor \target, XL
        eor \target + 1, XH
        eor \target + 2, ZL
        eor \target + 3, ZH
.endm

.macro xor_into_word_2 byte_0, byte_1, byte_2, byte_3
        eor XL, \byte_0
        eor XH, \byte_1
        eor ZL, \byte_2
        eor ZH, \byte_3
.endm

.macro keep_word_2
        movw X_PAIR, rotated
        movw Z_PAIR, rotated + 2
.endm

.macro fetch_word_2
        movw word, X_PAIR
        movw word + 2, Z_PAIR
.endm

; word ^= rol(x0, 13) << 3, which is x0 turned by two bytes, less its low three bits.
.macro xor_shifted_word_0
        ldd rotated, Y + 2
        andi rotated, 0xF8
        eor word, rotated
    .irp i, 1, 2, 3
        ldd r0, Y + (\i + 2) % 4
        eor word + \i, r0
    .endr
.endm

; x2 ^= rol(source, 1) << 7, which is the source turned by one byte, less its low seven bits.
.macro xor_shifted_word_1 source
        andi \source + 3, 0x80
        xor_into_word_2 (\source + 3), \source, (\source + 1), (\source + 2)
.endm

.macro transform
        load_word 0, 1
        rotate_by 5
        copy_word word_0, rotated
        load_word 2
        rotate_by 3
        keep_word_2

        load_word 3
        xor_word_2_into word
        xor_shifted_word_0
        rotate_by 7
        store_rotated 3

        load_word 1
        xor_words word, word_0
        xor_word_2_into word
        xor_words word_0, rotated
        xor_into_word_2 rotated, (rotated + 1), (rotated + 2), (rotated + 3)
        rotate_by 1
        store_rotated 1
        xor_words word_0, rotated
        xor_shifted_word_1 word

        copy_word word, word_0
        rotate_by 5
        store_rotated 0
        fetch_word_2
        rotate_by 6
        store_rotated 2, 2
.endm

.macro undo_transform
        load_word 0, -1
        rotate_by 3
        copy_word word_0, rotated
        load_word 2, 1
        rotate_by 2
        keep_word_2

        load_word 3
        xor_words word_0, word
        xor_into_word_2 word, (word + 1), (word + 2), (word + 3)
        rotate_by 1
        store_rotated 3, -1

        load_word 1
        xor_words word_0, word
        rotate_by 7
        ; That is word 1 as it was before its rotation, turned by one byte.
    .irp i, 0, 1, 2, 3
        mov word + \i, rotated + (\i + 1) % 4
    .endr
        copy_word rotated, word
        xor_shifted_word_1 word
        xor_words rotated, word_0
        xor_word_2_into rotated
        store_rotated 1

        copy_word word, word_0
        rotate_by 3
        store_rotated 0, 2
        fetch_word_2
        rotate_by 5
        store_rotated 2, -1

        load_word 3
        xor_word_2_into word
        xor_shifted_word_0
        copy_word rotated, word
        store_rotated 3
.endm

.macro enter
        save SAVED
        movw Y_PAIR, r22
        open_window
        movw Z_PAIR, r24
        ldi r18, KEY_BYTES
1:      ld r0, Z+
        st X+, r0
        dec r18
        brne 1b
.endm

.macro leave
        close_window
        restore SAVED
        ret
.endm

; Ends a loop over the block's columns, which began at 1.
.macro store_column
        st Y+, word
    .irp i, 1, 2, 3
        std Y + 4 * \i - 1, word + \i
    .endr
        dec columns
        brne 1b
        sbiw YL, 4
.endm

; Xors the subkey whose prekeys are at X into the block, a column at a time. Unless T is set, each
; column then goes through `block_sbox`.
routine apply_subkey
        choose_key_sbox key_sbox
        ldi columns, 4
1:      make_subkey_column key_sbox
    .irp i, 0, 1, 2, 3
        ldd r0, Y + 4 * \i
        eor word + \i, r0
    .endr
        brts 2f
        movw Z_PAIR, block_sbox
        icall
2:      store_column
        ret

public rf_serpent_set_key
        check_key_length
        movw X_PAIR, r24
        pad_key
        ldi r24, 1
        ret

public rf_serpent_encrypt
        enter
.Lround:
        rcall next_prekeys
        count_subkeys
        dec r18
        bst r18, 5  ; round 32 is only a subkey
        choose_sbox block_sbox, sboxes
        rcall apply_subkey
        brtc 1f
        leave
1:      cpi index, 4 * ROUNDS
        breq .Lround
        transform
        rjmp .Lround

; Puts back the four prekeys that the latest four replaced.
routine previous_prekeys
        ldi factor, 1 << 5
1:      dec index
        find_prekey_offset
        point_at_prekey 0
    .irp i, 2, 3, 0, 1
        ld word + \i, X+
    .endr
        rcall rotate
        load_golden_ratio
        xor_words word, rotated
        xor_prekey -1
        xor_prekey -3
        xor_prekey -5
        point_at_prekey 0
    .irp i, 0, 1, 2, 3
        st X+, word + \i
    .endr
        andi ZL, 12
        breq 2f
        rjmp 1b
2:      ret

public rf_serpent_decrypt
        enter
1:      rcall next_prekeys
        cpi index, 4 * (ROUNDS + 1)
        brne 1b
        set
        rcall apply_subkey
.Lundo_round:
        rcall previous_prekeys
        count_subkeys
        dec r18
        choose_sbox block_sbox, inverse_sboxes
        ldi columns, 4
1:  .irp i, 0, 1, 2, 3
        ldd word + \i, Y + 4 * \i
    .endr
        movw Z_PAIR, block_sbox
        icall
        store_column
        find_prekey_offset
        point_at_prekey -4
        set
        rcall apply_subkey
        cpi index, 4
        brne 1f
        leave
1:      undo_transform
        rjmp .Lundo_round
