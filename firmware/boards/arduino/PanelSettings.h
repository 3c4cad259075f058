/* What a sketch says about its panel. The names follow Arduino's style, as students read them. */
#pragma once

#include <stdbool.h>

typedef enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT } WiringCorner;
typedef enum { IN_ROWS, IN_COLUMNS } WiringDirection;

/* The numbers are long, so that one which is too large is refused rather than cut short. */
typedef struct {
    long width, height;
    long tileWidth, tileHeight; /* 0 if the panel is one piece */

    WiringCorner corner, tileCorner;
    WiringDirection direction, tileDirection;
    bool zigzag, tileZigzag, tileFlip;
    const char *colourOrder; /* WS2812 only */

    long brightness;   /* per cent */
    long currentLimit; /* mA */
    long colours[8];   /* 0xRRGGBB, smallest disk first; 0 for the usual one */

    long disks;
    long moveTime; /* ms */

    int disksButton, buttonA, buttonB, buttonC;
    int dataPin;
    int loadPin, clockPin; /* MAX7219 only */
} PanelSettings;
