#include "settings.h"

/* The place of (x, y), counted from the top left, along a chain that covers a grid. */
static uint16_t along(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint8_t wiring,
                      bool *on_odd_line)
{
    if (wiring & WIRED_FROM_RIGHT)
        x = width - 1 - x;
    if (wiring & WIRED_FROM_BOTTOM)
        y = height - 1 - y;
    bool columns = wiring & WIRED_IN_COLUMNS;
    uint8_t line = columns ? x : y, place = columns ? y : x, length = columns ? height : width;
    *on_odd_line = line & 1;
    if (*on_odd_line && wiring & WIRED_ZIGZAG)
        place = length - 1 - place;
    return (uint16_t)line * length + place;
}

uint16_t wire_index(uint8_t x, uint8_t y)
{
    uint8_t wide = settings.tile_width, high = settings.tile_height, wiring = settings.pixel_wiring;
    uint16_t before = 0;
    bool odd;
    y = settings.height - 1 - y;
    if (wide != settings.width || high != settings.height) { /* an AVR divides slowly */
        uint16_t tile = along(x / wide, y / high, settings.width / wide, settings.height / high,
                              settings.tile_wiring, &odd);
        if (odd && settings.tile_wiring & WIRED_FLIPPED)
            wiring ^= WIRED_FROM_RIGHT | WIRED_FROM_BOTTOM;
        before = tile * wide * high;
        x %= wide;
        y %= high;
    }
    return before + along(x, y, wide, high, wiring, &odd);
}
