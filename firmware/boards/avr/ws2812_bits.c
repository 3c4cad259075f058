/*
 * Every bit takes exactly 20 cycles, 1.25 us: high for 6 (a zero) or 13 (a one). Interrupts must be
 * off for the whole frame, and the UART holds only three bytes. So the idle cycles inside each
 * byte's bits fetch the next byte and empty the UART, without a branch.
 */
#include <avr/interrupt.h>

#include "avr.h"
#include "board.h"
#include "gpio.h"

_Static_assert(PIN_WS2812_DATA < 8, "the loop writes PORTD");

#define LATCH_COUNTS (300 * (F_CPU / 1000000) / 64) /* 300 us on timer 1 */

#define WAIT_1 "nop\n"
#define WAIT_2 "rjmp .+0\n"
#define WAIT_6 WAIT_2 WAIT_2 WAIT_2

/* `during` and `after` must each take 6 cycles. */
#define BIT(n, during, after)                                                   \
    "out %[port], %[high]\n" WAIT_2 WAIT_2 "sbrs %[byte], " #n "\n"             \
    "out %[port], %[low]\n" during "out %[port], %[low]\n" after

#define POINT_X_AT(table, offset) \
    "movw r26, %[" #table "]\n add r26, %[" #offset "]\n adc r27, __zero_reg__\n"

#define FIND_INK "ld %[spare], Z\n add %[spare], %[channel]\n" POINT_X_AT(inks, spare)
#define FETCH_BYTE "ld %[next], X\n inc %[channel]\n" WAIT_2 WAIT_1
/* After the last channel, go back to the first and on to the next pixel. */
#define MOVE_ON                                                                  \
    "cp %[channel], %[channels]\n sbc %[spare], %[spare]\n and %[channel], %[spare]\n" \
    "com %[spare]\n sub r30, %[spare]\n sbc r31, %[spare]\n"
#define READ_UART "lds %[status], %[ucsra]\n sbrc %[status], %[rxc]\n lds %[spare], %[udr]\n" WAIT_1
#define KEEP_BYTE POINT_X_AT(ring, received) "st X, %[spare]\n" WAIT_1
/* It counts only if the UART had one, and the ring has room. */
#define COUNT_BYTE                                                        \
    "mov %[spare], %[received]\n sbrc %[status], %[rxc]\n inc %[spare]\n" \
    "cpse %[spare], %[consumed]\n mov %[received], %[spare]\n" WAIT_1
#define REPEAT "mov %[byte], %[next]\n sbiw %[left], 1\n breq 2f\n rjmp 1b\n 2:\n"

void leds_start(void)
{
    make_output(PIN_WS2812_DATA);
}

void board_ws2812(const uint8_t *pixels, uint16_t count, const uint8_t *inks, uint8_t channels)
{
    uint8_t byte = inks[*pixels], channel = 1, next, spare, status;
    uint16_t left = count * channels;
    /* The LEDs take a frame once the line has rested. Drawing the next usually takes that long. */
    static uint16_t ended_at;
    while ((uint16_t)(TCNT1 - ended_at) <= LATCH_COUNTS)
        continue;
    cli();
    uint8_t received = serial_received;
    __asm__ volatile(
        "1:\n"
        BIT(7, FIND_INK, FETCH_BYTE)
        BIT(6, MOVE_ON, READ_UART)
        BIT(5, KEEP_BYTE, COUNT_BYTE)
        BIT(4, WAIT_6, WAIT_6)
        BIT(3, WAIT_6, WAIT_6)
        BIT(2, WAIT_6, WAIT_6)
        BIT(1, WAIT_6, WAIT_6)
        BIT(0, WAIT_6, REPEAT)
        : "+z"(pixels), [left] "+w"(left), [byte] "+r"(byte), [channel] "+r"(channel),
          [received] "+r"(received), [next] "=&r"(next), [spare] "=&r"(spare), [status] "=&r"(status)
        : [inks] "r"(inks), [channels] "r"(channels), [ring] "r"(serial_ring),
          [consumed] "r"(serial_consumed), [port] "I"(_SFR_IO_ADDR(PORTD)),
          [high] "r"((uint8_t)(PORTD | MASK(PIN_WS2812_DATA))),
          [low] "r"((uint8_t)(PORTD & ~MASK(PIN_WS2812_DATA))),
          [ucsra] "n"(_SFR_MEM_ADDR(UCSR0A)), [udr] "n"(_SFR_MEM_ADDR(UDR0)), [rxc] "I"(RXC0)
        : "r26", "r27", "memory");
    serial_received = received;
    sei();
    ended_at = TCNT1;
}
