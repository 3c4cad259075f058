/*
 * A frame as one byte a pixel, in the order of the chain. Three bytes a pixel would not fit in an
 * Uno, and a frame has few colours, so each byte points into a small table of inks.
 */
#pragma once

#include "settings.h"

#define MAX_INKS 48

/* The pixels are in board_canvas(). Each is an offset into canvas_inks, and 0 is dark. */
extern uint8_t canvas_inks[MAX_INKS * MAX_CHANNELS]; /* red, green, blue and white */
extern uint8_t canvas_inks_end;

static inline uint8_t least(uint8_t one, uint8_t other)
{
    return one < other ? one : other;
}

/* A pixel's load is the sum of its channels, or 1 where there is no colour. */
static inline uint32_t load_of(light colour, uint16_t pixels)
{
    return (uint32_t)pixels * (COLOUR ? colour.red + colour.green + colour.blue : 1);
}

void canvas_clear(void);
/* The ink for `share` 256ths of a colour. */
uint8_t canvas_ink(light colour, uint16_t share);
void canvas_fill(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint8_t ink);
/* A rectangle whose corner is in 256ths of a pixel. It hides only what is dimmer. */
void canvas_glide(uint16_t x, uint16_t y, uint8_t width, uint8_t height, light colour);

/* The LEDs. An image links ws2812.c or max7219.c. */
bool leds_can_drive(void);
uint8_t leds_level_for(uint32_t load); /* the brightest that the current limit allows */
void leds_show(uint8_t level, bool new_picture); /* may spoil the canvas */
