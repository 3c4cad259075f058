/* The canvas of a board that always has room for its largest panel. */
#include "board.h"

static uint8_t canvas[BOARD_PIXELS];

bool board_make_room(uint16_t pixels, uint8_t channels)
{
    (void)channels;
    return pixels <= BOARD_PIXELS;
}

uint8_t *board_canvas(void)
{
    return canvas;
}
