/* Servo pulses from Timer1, which counts half microseconds and gives each channel a slot. */
#include <avr/interrupt.h>
#include <util/atomic.h>

#include "avr.h"
#include "board.h"
#include "gpio.h"

#define COUNTS_PER_US 2
/* Another interrupt could delay a pulse's end, so ours comes early and waits for the moment. */
#define EARLY (18 * COUNTS_PER_US)

static volatile uint16_t widths[SERVO_CHANNELS]; /* zero: no pulses */
static uint8_t slot;
static uint16_t pulse_end;

/* Both edges wait in the same way, so that their delays cancel. */
static inline __attribute__((always_inline)) void set_slot_pin_at(uint16_t count, bool high)
{
    while (TCNT1 < count)
        continue;
    if (slot == SERVO_JAWS)
        set_level(PIN_JAWS, high);
#if !STEPPERS
    else if (slot == 0)
        set_level(PIN_BASE, high);
    else if (slot == 1)
        set_level(PIN_SHOULDER, high);
    else
        set_level(PIN_ELBOW, high);
#endif
}

void servo_pulses_start(void)
{
    make_output(PIN_JAWS);
#if !STEPPERS
    make_output(PIN_BASE);
    make_output(PIN_SHOULDER);
    make_output(PIN_ELBOW);
#endif
    TCCR1A = 0;
    OCR1A = SERVO_SLOT_MS * 1000 * COUNTS_PER_US - 1;
    TCCR1B = _BV(WGM12) | _BV(CS11);
    TIMSK1 = _BV(OCIE1A) | _BV(OCIE1B);
}

void board_servo(uint8_t channel, uint16_t pulse_us)
{
    uint16_t width = pulse_us * COUNTS_PER_US;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        widths[channel] = width;
    }
}

ISR(TIMER1_COMPA_vect)
{
    slot = (slot + 1) % SERVO_CHANNELS;
    uint16_t width = widths[slot];
    if (!width)
        return;
    uint16_t begun = TCNT1 + 2;
    set_slot_pin_at(begun, true);
    pulse_end = begun + width;
    OCR1B = pulse_end - EARLY;
}

ISR(TIMER1_COMPB_vect)
{
    uint16_t end = pulse_end;
    if (!end)
        return;
    pulse_end = 0;
    set_slot_pin_at(end, false);
}
