#include "avr.h"
#include "board.h"
#include "gpio.h"

void leds_start(void)
{
    set_high(PIN_MAX7219_CS);
    make_output(PIN_MAX7219_CS);
    make_output(PIN_MAX7219_DIN);
    make_output(PIN_MAX7219_CLK);
    SPCR = _BV(SPE) | _BV(MSTR) | _BV(SPR0); /* 1 MHz, which long jumper wires can carry */
}

void board_max7219(const uint8_t *bytes, uint8_t size)
{
    set_low(PIN_MAX7219_CS);
    while (size--) {
        SPDR = *bytes++;
        while (!(SPSR & _BV(SPIF)))
            continue;
    }
    set_high(PIN_MAX7219_CS);
}
