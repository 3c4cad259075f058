/* A sketch's settings go through the commands that a host would send, and so through their checks. */
#include "arduino_board.h"
#include "canvas.h"
#include "light_table.h"
#include "line.h"
#include "records.h"

_Static_assert(TOP_RIGHT == WIRED_FROM_RIGHT && BOTTOM_LEFT == WIRED_FROM_BOTTOM,
               "a corner is two of WIRING's bits");
_Static_assert(sizeof((PanelSettings *)0)->colours == MAX_PANEL_DISKS * sizeof(long),
               "each disk has a colour");

static bool accepts(const char *verb, int32_t first, int32_t second, int32_t third, int32_t fourth)
{
    int32_t numbers[MAX_NUMBERS] = {first, second, third, fourth};
    const ROM command *known = device_commands;
    while (!line_has_verb(verb, known->form))
        known++;
    return known->run(numbers) == NULL;
}

static bool accepts_size(const PanelSettings *panel)
{
    int32_t tile_width = panel->tileWidth ? panel->tileWidth : panel->width;
    int32_t tile_height = panel->tileHeight ? panel->tileHeight : panel->height;
    if (!COLOUR && (tile_width != 8 || tile_height != 8))
        return false;
    return accepts("PANEL", panel->width, panel->height, tile_width, tile_height);
}

static int32_t wiring_bits(WiringCorner corner, WiringDirection direction, bool zigzag)
{
    int32_t bits = corner;
    if (direction == IN_COLUMNS)
        bits |= WIRED_IN_COLUMNS;
    if (zigzag)
        bits |= WIRED_ZIGZAG;
    return bits;
}

/* "GRB" gives 213. Anything but the letters of RGBW gives 0, which the core refuses. */
static int32_t order_digits(const char *letters)
{
    int32_t digits = 0;
    for (uint8_t at = 0; letters[at]; at++) {
        uint8_t channel = 0;
        while (channel < MAX_CHANNELS && letters[at] != "RGBW"[channel])
            channel++;
        if (channel == MAX_CHANNELS || at == MAX_CHANNELS)
            return 0;
        digits = digits * 10 + channel + 1;
    }
    return digits;
}

static bool accepts_wiring(const PanelSettings *panel)
{
    int32_t pixels = wiring_bits(panel->corner, panel->direction, panel->zigzag);
    int32_t tiles = wiring_bits(panel->tileCorner, panel->tileDirection, panel->tileZigzag);
    if (panel->tileFlip)
        tiles |= WIRED_FLIPPED;
    int32_t order = order_digits(panel->colourOrder ? panel->colourOrder : "RGB");
    return accepts("WIRING", pixels, tiles, order, 0);
}

static bool accepts_light(const PanelSettings *panel)
{
    int32_t dark_ma = COLOUR ? pixel_count() * WS2812_DARK_MA : pixel_count() / 64 * MAX7219_IDLE_MA;
    if (!within(panel->brightness, 1, 100) || panel->currentLimit <= dark_ma)
        return false;
    int32_t level = (panel->brightness * 255 + 49) / 100;
    return accepts("LIGHT", level, panel->currentLimit, 0, 0);
}

static int32_t light_of(uint8_t screen_value)
{
    static const ROM uint8_t lights[256] = {LIGHT_TABLE};
    return lights[screen_value];
}

static bool accepts_colours(const PanelSettings *panel)
{
    for (uint8_t disk = 1; COLOUR && disk <= MAX_PANEL_DISKS; disk++) {
        int32_t colour = panel->colours[disk - 1];
        if (!colour)
            continue;
        int32_t red = light_of((uint8_t)(colour >> 16));
        int32_t green = light_of((uint8_t)(colour >> 8));
        int32_t blue = light_of((uint8_t)colour);
        if (!within(colour, 1, 0xFFFFFF) || !accepts("COLOUR", disk, red, green, blue))
            return false;
    }
    return true;
}

static sketch_problem describe(const PanelSettings *panel)
{
    if (!accepts_size(panel))
        return BAD_SIZE;
    if (!accepts_wiring(panel))
        return BAD_WIRING;
    if (!accepts_light(panel))
        return BAD_LIGHT;
    if (!accepts_colours(panel))
        return BAD_COLOUR;
    if (!within(panel->disks, 1, most_disks()))
        return BAD_DISKS;
    if (!within(panel->moveTime, MIN_ACT_MS, MAX_DURATION_MS))
        return BAD_PACE;
    settings.disks = (uint8_t)panel->disks;
    settings.move_ms = (uint16_t)panel->moveTime;
    return leds_can_drive() ? NO_PROBLEM : NO_MEMORY;
}

bool sketch_pins_differ(const PanelSettings *panel)
{
    int pins[] = {panel->disksButton, panel->buttonA, panel->buttonB, panel->buttonC,
                  panel->dataPin,     panel->loadPin, panel->clockPin};
    uint8_t count = BUTTON_COUNT + (COLOUR ? 1 : 3);
    for (uint8_t one = 1; one < count; one++)
        for (uint8_t other = 0; other < one; other++)
            if (pins[one] == pins[other])
                return false;
    return true;
}

/* What `hanoi store` has stored stays, until the sketch's own settings change. */
sketch_problem sketch_settings_apply(const PanelSettings *panel)
{
    bool stored_ones_work = settings_load() && leds_can_drive();
    sketch_problem problem = describe(panel);
    if (problem) {
        record_erase(SETTINGS_AT);
        return problem;
    }
    uint16_t crc = crc16(&settings, sizeof settings) ^ crc16(disk_lights, sizeof disk_lights);
    if (!stored_ones_work || crc != memory_word(SETTINGS_CRC_AT)) {
        settings_store();
        memory_store_word(SETTINGS_CRC_AT, crc);
    }
    return NO_PROBLEM;
}
