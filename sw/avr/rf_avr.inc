; What all the AVR kernels share. They follow avr-gcc's calling convention: arguments from r25
; down, r1 zero, and r2 to r17, r28 and r29 kept for the caller.

#if !defined(__AVR_HAVE_MUL__) || !defined(__AVR_HAVE_JMP_CALL__) || \
    defined(__AVR_3_BYTE_PC__) || defined(__AVR_XMEGA__)
#error "These kernels need an ATmega with 16 to 128 KiB of flash."
#endif

#define SPL_PORT 0x3D
#define SPH_PORT 0x3E
#define SREG_PORT 0x3F

; The assembler takes a number for a register, so a pair or a word goes by its lowest.
#define X_PAIR 26
#define Y_PAIR 28
#define Z_PAIR 30

; Each routine and table has its own section, which --gc-sections drops if it is unused.
.macro routine name
        .section .text.\name, "ax", @progbits
        .type \name, @function
\name:
.endm

.macro public name
        .global \name
        routine \name
.endm

.macro table name
        .section .progmem.data.\name, "a", @progbits
\name:
.endm

.macro save registers:vararg
    .irp register, \registers
        push \register
    .endr
.endm

; Takes the list that `save` took.
.macro restore first, rest:vararg
    .ifnb \rest
        restore \rest
    .endif
        pop \first
.endm

#define CALL_SAVED 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29

.macro load_constant pair, value
        ldi \pair, lo8(\value)
        ldi \pair + 1, hi8(\value)
.endm

.macro add_constant pair, value
    .if \pair >= 24 && (\value) > 0 && (\value) < 64
        adiw \pair, \value
    .elseif \pair >= 24 && (\value) < 0 && (\value) > -64
        sbiw \pair, -(\value)
    .elseif \value
        subi \pair, lo8(-(\value))
        sbci \pair + 1, hi8(-(\value))
    .endif
.endm

.macro get_stack_pointer pair
        in \pair, SPL_PORT
        in \pair + 1, SPH_PORT
.endm

; Changes r0. The instruction after a write to SREG runs before any interrupt.
.macro set_stack_pointer pair
        in r0, SREG_PORT
        cli
        out SPH_PORT, \pair + 1
        out SREG_PORT, r0
        out SPL_PORT, \pair
.endm

; Takes so many bytes of stack, or gives them back if negative, and leaves the pair at the new top.
.macro grow_stack pair, bytes
        get_stack_pointer \pair
        add_constant \pair, -(\bytes)
        set_stack_pointer \pair
.endm
