/* Each chip is a tile of 8 by 8: a line of the tile is a register, with its first pixel in bit 7. */
#include "canvas.h"

#define MAX_CHIPS (MAX_PIXELS / 64)
enum { FIRST_ROW = 1, DECODE = 9, INTENSITY, SCAN_LIMIT, AWAKE, TEST = 15 };

static uint8_t chips(void)
{
    return (uint8_t)(pixel_count() / 64);
}

bool leds_can_drive(void)
{
    return settings.tile_width == 8 && settings.tile_height == 8 &&
           settings.limit_ma > chips() * MAX7219_IDLE_MA && board_make_room(pixel_count(), 1);
}

/* With a row's register, each chip gets its own pixels instead of `value`. */
static void send(uint8_t address, uint8_t value)
{
    uint8_t words[2 * MAX_CHIPS], size = 0;
    for (uint8_t chip = chips(); chip--;) { /* the farthest chip's word goes in first */
        if (address < DECODE) {
            const uint8_t *row = board_canvas() + chip * 64 + (address - FIRST_ROW) * 8;
            for (uint8_t bit = 0; bit < 8; bit++)
                value = (uint8_t)(value << 1 | (row[bit] != 0));
        }
        words[size++] = address;
        words[size++] = value;
    }
    board_max7219(words, size);
}

uint8_t leds_level_for(uint32_t load)
{
    /* Intensity i gives a duty of (2i + 1) / 32, and each row has an eighth of the time. */
    uint32_t allowed = (uint32_t)(settings.limit_ma - chips() * MAX7219_IDLE_MA) * 32 * 8;
    uint8_t level = settings.level;
    while (level && load * MAX7219_SEGMENT_MA * (level / 16 * 2 + 1) > allowed)
        level--;
    return level;
}

void leds_show(uint8_t level, bool new_picture)
{
    if (new_picture || !level) /* the old rows may be too many for the new intensity */
        send(AWAKE, 0);
    /* Noise corrupts the registers, so every frame writes them all. */
    send(TEST, 0);
    send(DECODE, 0);
    send(SCAN_LIMIT, 7);
    send(INTENSITY, level / 16);
    for (uint8_t row = FIRST_ROW; row < DECODE; row++)
        send(row, 0);
    send(AWAKE, level != 0);
}
