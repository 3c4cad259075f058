/* The button, the EEPROM, and a clock that needs no interrupts, as WS2812 frames allow none. */
#include <avr/eeprom.h>

#include "avr.h"
#include "board.h"
#include "gpio.h"

#define COUNTS_PER_MS (F_CPU / 64 / 1000)

void pins_start(void)
{
    pull_up(PIN_BUTTON);
    TCCR1A = 0;
    TCCR1B = _BV(CS11) | _BV(CS10);
    leds_start();
}

void pins_poll(void)
{
    static uint16_t counted;
    for (uint16_t now = TCNT1; (uint16_t)(now - counted) >= COUNTS_PER_MS; counted += COUNTS_PER_MS)
        core_clock_ms++;
}

bool board_button(void)
{
    return is_low(PIN_BUTTON);
}

void board_load(uint8_t stored[STORED_SIZE])
{
    eeprom_read_block(stored, 0, STORED_SIZE);
}

void board_store(const uint8_t stored[STORED_SIZE])
{
    eeprom_update_block(stored, 0, STORED_SIZE);
}
