#include "score_page.h"

enum { GLYPH_WIDTH = 3, GLYPH_HEIGHT = 5, CUP = 10, MOST_GLYPHS = 4 };

/* In octal, each digit of a glyph is one row of three pixels, from the top. */
static const ROM uint16_t glyphs[] = {
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717, [CUP] = 077227,
};
static const light moves_light = {255, 255, 255}, best_light = {255, 140, 0};

static uint16_t lit_pixels;

static void light_up(uint8_t x, uint8_t y, uint8_t side, uint8_t ink)
{
    canvas_fill(x, y, side, side, ink);
    lit_pixels += side * side;
}

static void draw_glyph(uint8_t glyph, uint8_t left, uint8_t bottom, uint8_t scale, uint8_t ink)
{
    uint16_t bits = glyphs[glyph];
    for (uint8_t row = 0; row < GLYPH_HEIGHT; row++)
        for (uint8_t column = GLYPH_WIDTH; column--; bits >>= 1)
            if (bits & 1)
                light_up(left + column * scale, bottom + row * scale, scale, ink);
}

/* False, drawing nothing, if they do not fit. */
static bool draw_digits(uint16_t moves, bool is_best, uint8_t ink)
{
    uint8_t from_right[MOST_GLYPHS], count = 0;
    for (; moves; moves /= 10)
        from_right[count++] = moves % 10;
    if (is_best)
        from_right[count++] = CUP;

    uint8_t columns = count * (GLYPH_WIDTH + 1) - 1;
    uint8_t scale = least(settings.width / columns, settings.height / GLYPH_HEIGHT);
    if (!scale)
        return false;
    uint8_t left = (settings.width - columns * scale) / 2;
    uint8_t bottom = (settings.height - GLYPH_HEIGHT * scale) / 2;
    for (; count--; left += (GLYPH_WIDTH + 1) * scale)
        draw_glyph(from_right[count], left, bottom, scale, ink);
    return true;
}

/* Along the panel's longer side, with the lowest bit at the bottom or on the right. */
static void draw_binary(uint16_t moves, uint8_t ink)
{
    bool is_upright = settings.height > settings.width;
    uint8_t length = is_upright ? settings.height : settings.width;
    uint8_t zero_ink = COLOUR ? canvas_ink((light)PEG_LIGHT, 256) : 0;
    for (uint8_t place = 0; moves && place < length; place++, moves >>= 1) {
        uint8_t x = is_upright ? settings.width / 2 : length - 1 - place;
        uint8_t y = is_upright ? place : settings.height / 2;
        light_up(x, y, 1, moves & 1 ? ink : zero_ink);
    }
}

uint32_t score_page_draw(uint16_t moves, bool is_best)
{
    light colour = is_best ? best_light : moves_light;
    canvas_clear();
    lit_pixels = 0;
    uint8_t ink = canvas_ink(colour, 256);
    if (!draw_digits(moves, is_best, ink))
        draw_binary(moves, ink);
    return load_of(colour, lit_pixels);
}
