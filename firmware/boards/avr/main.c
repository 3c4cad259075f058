/* Start-up, the main loop and the watchdog of an ATmega328P at 16 MHz. */
#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/wdt.h>

#include "avr.h"
#include "board.h"

#define BOOT_COUNTER ((uint16_t *)(E2END - 1))

/*
 * The old Nano bootloader loops for ever after a watchdog reset. So the first time-out restarts
 * the program from here, and the chip resets only if interrupts are stuck too.
 */
ISR(WDT_vect, ISR_NAKED)
{
    __asm__ volatile("jmp 0");
}

static void start_watchdog(void)
{
    wdt_reset();
    MCUSR = 0;
    WDTCSR = _BV(WDCE) | _BV(WDE);
    WDTCSR = _BV(WDIF) | _BV(WDIE) | _BV(WDE) | _BV(WDP2); /* 250 ms */
}

int main(void)
{
    start_watchdog();
    PORTB = PORTC = PORTD = 0; /* a restart leaves the pins as they were */
    pins_start();
    serial_start();

    uint16_t boot = eeprom_read_word(BOOT_COUNTER) + 1;
    eeprom_update_word(BOOT_COUNTER, boot);
    core_start(boot);
    sei();

    for (uint8_t fed_at = 0;;) {
        pins_poll();
        core_poll();
        /* Fed only while both this loop and the clock are alive. */
        if (fed_at != core_clock_ms) {
            fed_at = core_clock_ms;
            wdt_reset();
        }
    }
}
