; Skein, above any variant of Threefish. RF_SMALL, if defined, keeps its loops rolled.
;
; Y points at the tweak throughout, from where every small field is in reach.

#include "rf_threefish.inc"

#define FLAGS 15
#define BUFFERED_BYTES 24
#define DIGEST_BYTES 25
#define BUFFER 26
#define CHAIN (-TWEAK)  /* the key, which starts the context */

#define POSITION_BYTES 8
#define FIRST 0x40
#define LAST_BIT 7
#define TYPE_KEY 0
#define TYPE_CONFIGURATION 4
#define TYPE_MESSAGE 48
#define TYPE_OUTPUT 63

#ifdef RF_SMALL
#define UNROLL 1
#else
#define UNROLL 8
#endif

.macro enter
        save YL, YH
        movw Y_PAIR, r24
        add_constant Y_PAIR, TWEAK
.endm

.macro point pair, field
        movw \pair, Y_PAIR
        add_constant \pair, \field
.endm

; Keeps the carry from one step to the next. Changes r18.
.macro repeat times, step
        ldi r18, \times / UNROLL
1:  .rept UNROLL
        \step
    .endr
        dec r18
        brne 1b
.endm

.macro copy_byte
        ld r0, Z+
        st X+, r0
.endm

.macro push_byte
        ld r0, -X
        push r0
.endm

.macro carry_byte
        ld r0, Z
        adc r0, r1
        st Z+, r0
.endm

.macro feed_byte_forward
        pop r0
        ld r19, X+
        eor r0, r19
        st Z+, r0
.endm

; Returns false from an init unless the digest's length, in r22, is legal. Else starts from zeros.
.macro start
        mov r19, r22
        dec r19
        cpi r19, STATE_BYTES
        brlo 1f
        clr r24
        ret
1:      enter
        std Y + DIGEST_BYTES, r22
        point X_PAIR, CHAIN
        ldi r19, STATE_BYTES
        rcall clear
.endm

; Begins a UBI of type r18, whose first r20 bytes are in the buffer already.
routine begin_ubi
        ori r18, FIRST
        std Y + FLAGS, r18
        std Y + BUFFERED_BYTES, r20
        movw X_PAIR, Y_PAIR
        ldi r19, FLAGS
        rjmp clear
.Lclear_byte:
        st X+, r1
; Clears r19 bytes at X.
clear:  subi r19, 1
        brcc .Lclear_byte
        ret

; Clears the buffer from byte r20 on.
routine pad
        point X_PAIR, BUFFER
        add XL, r20
        adc XH, r1
        ldi r19, STATE_BYTES
        sub r19, r20
        rjmp clear

public SKEIN(init)
        start
; Runs the configuration's UBI, begins the message's, and returns true from an init.
configure:
        clr r20
        rcall pad
    .set .Lplace, BUFFER
    .irp byte, 0x53, 0x48, 0x41, 0x33, 1  /* "SHA3", and the version */
        ldi r18, \byte
        std Y + .Lplace, r18
        .set .Lplace, .Lplace + 1
    .endr
        ldd r18, Y + DIGEST_BYTES
        ldi r19, 8
        mul r18, r19
        std Y + BUFFER + 8, r0
        std Y + BUFFER + 9, r1
        clr r1
        ldi r18, TYPE_CONFIGURATION
        ldi r20, 32
        rcall begin_ubi
        rcall end_ubi
        ldi r18, TYPE_MESSAGE
        clr r20
        rcall begin_ubi
        ldi r24, 1
        rjmp leave

public SKEIN(init_mac)
        start
        tst r18
        breq 1f
        movw r22, r20
        mov r21, r18
        ldi r18, TYPE_KEY
        clr r20
        rcall begin_ubi
        mov r20, r21
        clr r21
        rcall SKEIN(update)  ; r24 is still the context
        rcall end_ubi
1:      rjmp configure

; The data is at r22, and r20 counts what is left of it.
public SKEIN(update)
        enter
        ldd r19, Y + BUFFERED_BYTES
.Lfill: point X_PAIR, BUFFER
        movw Z_PAIR, r22
#ifndef RF_SMALL
        tst r19
        brne .Lsome_bytes
        cpi r20, STATE_BYTES
        cpc r21, r1
        brlo .Lsome_bytes
        repeat STATE_BYTES, copy_byte
        add_constant 20, -STATE_BYTES
        ldi r19, STATE_BYTES
.Lsome_bytes:
#endif
        add XL, r19
        adc XH, r1
1:      cp r20, r1
        cpc r21, r1
        breq .Lall_taken
        ; A full buffer waits until more data shows that it is not the last.
        cpi r19, STATE_BYTES
        breq .Lfull
        copy_byte
        inc r19
        add_constant 20, -1
        rjmp 1b
.Lall_taken:
        std Y + BUFFERED_BYTES, r19
leave:  restore YL, YH
        ret

.Lfull: save r20, r21, ZL, ZH
; Compresses the buffer, of which r19 bytes count. It is entered by a jump, which spares the stack:
; a last block then returns to the caller of end_ubi, and any other goes on with the update.
compress:
        movw Z_PAIR, Y_PAIR
        ld r0, Z
        add r0, r19
        st Z+, r0
#ifdef RF_SMALL
        repeat (POSITION_BYTES - 1), carry_byte
#else
    .rept POSITION_BYTES - 1
        carry_byte
    .endr
#endif
        point X_PAIR, (BUFFER + STATE_BYTES)
        repeat STATE_BYTES, push_byte
        point 24, CHAIN
        get_stack_pointer 22
        add_constant 22, 1
        call THREEFISH(encrypt)
        point X_PAIR, BUFFER
        point Z_PAIR, CHAIN
        repeat STATE_BYTES, feed_byte_forward
        ldd r18, Y + FLAGS
        sbrc r18, LAST_BIT
        ret
        cbr r18, FIRST
        std Y + FLAGS, r18
        restore r20, r21, r22, r23
        clr r19
        rjmp .Lfill

routine end_ubi
        ldd r18, Y + FLAGS
        sbr r18, 1 << LAST_BIT
        std Y + FLAGS, r18
        ldd r20, Y + BUFFERED_BYTES
        rcall pad
        mov r19, r20
        rjmp compress

public SKEIN(final)
        enter
        save r22, r23
        rcall end_ubi
        clr r20
        rcall pad
        ldi r18, TYPE_OUTPUT
        ldi r20, 8
        rcall begin_ubi
        rcall end_ubi
        restore XL, XH
        point Z_PAIR, CHAIN
        ldd r18, Y + DIGEST_BYTES
1:      copy_byte
        dec r18
        brne 1b
        rjmp leave
