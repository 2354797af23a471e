; Copies a Serpent key and pads it to 32 bytes. Only rf51_serpent_set_key calls this, with its own
; arguments still in place: the key's address in DPTR and B, and its length on the stack.
;
; R1 is the destination. The carry comes back clear, and nothing is written, if the length is wrong.
        .module rf51_serpent_pad_key
        .globl rf51_serpent_pad_key

KEY_BYTES = 32

        .area CSEG (CODE)
rf51_serpent_pad_key:
        mov a, sp
        add a, #-4              ; below two return addresses
        mov r0, a
        mov a, @r0
        mov r2, a
        dec a
        cjne a, #KEY_BYTES, compared
compared:
        jnc done

        mov r3, #KEY_BYTES + 1
copy:
        lcall __gptrget
        inc dptr
        mov @r1, a
        inc r1
        dec r3
        djnz r2, copy

        mov a, #1
        sjmp count
pad:
        mov @r1, a
        inc r1
        clr a
count:
        djnz r3, pad
        setb c
done:
        ret
