/* WS2812 LEDs, through the library "Adafruit NeoPixel". Install it with the Library Manager. */
#include <Adafruit_NeoPixel.h>
#include <Arduino.h>

#include "arduino_board.h"

static const uint32_t BYTE_US = 10;
static const uint32_t LEAST_LOSS_US = 500; /* a clock loses whole ticks, of about a millisecond */

static Adafruit_NeoPixel strip;
static uint8_t strip_channels;

void leds_start(const PanelSettings *panel)
{
    strip.setPin(panel->dataPin);
    strip.begin();
}

bool board_make_room(uint16_t pixels, uint8_t channels)
{
    if (pixels == strip.numPixels() && channels == strip_channels)
        return true;
    strip.updateLength(0);
    if (!memory_has_room(pixels * channels))
        return false;
    /* The core puts the colours in order, so the type only says how many there are. */
    strip.updateType((channels == 4 ? NEO_RGBW : NEO_RGB) + NEO_KHZ800);
    strip.updateLength(pixels);
    strip_channels = channels;
    return strip.numPixels() == pixels;
}

/* An Uno has no room for both, so the canvas is the start of the library's own buffer. */
uint8_t *board_canvas(void)
{
    return strip.getPixels();
}

/* An AVR's clock counts interrupts, and so misses most of a frame. */
static void show_and_keep_time(uint16_t bytes)
{
    uint32_t began_us = micros();
    strip.show();
    uint32_t counted_us = micros() - began_us;
    uint32_t true_us = bytes * BYTE_US;
    if (counted_us + LEAST_LOSS_US < true_us)
        clock_make_up(true_us - counted_us);
}

void board_ws2812(const uint8_t *pixels, uint16_t count, const uint8_t *inks, uint8_t channels)
{
    /* From the end, so that no pixel of the canvas is overwritten before it has been read. */
    uint8_t *sent = strip.getPixels() + count * channels;
    for (uint16_t pixel = count; pixel--;) {
        const uint8_t *ink = inks + pixels[pixel];
        for (uint8_t channel = channels; channel--;)
            *--sent = ink[channel];
    }
    show_and_keep_time(count * channels);
}
