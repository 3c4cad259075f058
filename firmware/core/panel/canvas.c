#include "canvas.h"

uint8_t canvas_inks[MAX_INKS * MAX_CHANNELS], canvas_inks_end;

void canvas_clear(void)
{
    uint8_t *canvas = board_canvas();
    for (uint8_t *pixel = canvas + pixel_count(); pixel != canvas;)
        *--pixel = 0;
    canvas_inks_end = 0;
    canvas_ink((light){0}, 0);
}

uint8_t canvas_ink(light colour, uint16_t share)
{
    uint8_t red = colour.red * share >> 8, green = colour.green * share >> 8;
    uint8_t blue = colour.blue * share >> 8, ink = 0;
    for (; ink < canvas_inks_end; ink += MAX_CHANNELS)
        if (canvas_inks[ink] == red && canvas_inks[ink + 1] == green && canvas_inks[ink + 2] == blue)
            return ink;
    if (ink == sizeof canvas_inks)
        return 0;
    canvas_inks[ink] = red;
    canvas_inks[ink + 1] = green;
    canvas_inks[ink + 2] = blue;
    canvas_inks[ink + 3] = 0;
    canvas_inks_end += MAX_CHANNELS;
    return ink;
}

static uint16_t weight_of(uint8_t ink)
{
    const uint8_t *parts = canvas_inks + ink;
    return (uint16_t)(parts[0] + parts[1] + parts[2]);
}

void canvas_fill(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint8_t ink)
{
    for (uint8_t up = 0; up < height; up++)
        for (uint8_t across = 0; across < width; across++)
            board_canvas()[wire_index(x + across, y + up)] = ink;
}

/* The 256ths of a span's nth pixel that it covers. */
static uint16_t covered(uint16_t start, uint8_t length, uint8_t nth)
{
    uint8_t part = (uint8_t)start;
    return nth == 0 ? 256 - part : nth == length ? part : 256;
}

void canvas_glide(uint16_t x, uint16_t y, uint8_t width, uint8_t height, light colour)
{
    if (!COLOUR) {
        x = (x + 128) & 0xFF00;
        y = (y + 128) & 0xFF00;
    }
    for (uint8_t up = 0; up <= height && (y >> 8) + up < settings.height; up++) {
        for (uint8_t across = 0; across <= width && (x >> 8) + across < settings.width; across++) {
            uint16_t share = (uint32_t)covered(x, width, across) * covered(y, height, up) >> 8;
            if (!share)
                continue;
            uint8_t ink = canvas_ink(colour, share);
            uint8_t *pixel = &board_canvas()[wire_index((x >> 8) + across, (y >> 8) + up)];
            if (weight_of(ink) > weight_of(*pixel))
                *pixel = ink;
        }
    }
}
