/* The buttons, the EEPROM, and a clock that needs no interrupts, as WS2812 frames allow none. */
#include <avr/eeprom.h>

#include "avr.h"
#include "board.h"
#include "gpio.h"

#define COUNTS_PER_MS (F_CPU / 64 / 1000)

void pins_start(void)
{
    pull_up(PIN_BUTTON);
    pull_up(PIN_PEG_A);
    pull_up(PIN_PEG_B);
    pull_up(PIN_PEG_C);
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

uint8_t board_buttons(void)
{
    uint8_t buttons = 0;
    if (is_low(PIN_BUTTON))
        buttons |= BUTTON_DISKS;
    if (is_low(PIN_PEG_A))
        buttons |= BUTTON_PEG(0);
    if (is_low(PIN_PEG_B))
        buttons |= BUTTON_PEG(1);
    if (is_low(PIN_PEG_C))
        buttons |= BUTTON_PEG(2);
    return buttons;
}

void board_load(uint8_t at, uint8_t *bytes, uint8_t size)
{
    eeprom_read_block(bytes, (const void *)(uint16_t)at, size);
}

void board_store(uint8_t at, const uint8_t *bytes, uint8_t size)
{
    eeprom_update_block(bytes, (void *)(uint16_t)at, size);
}
