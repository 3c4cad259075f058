/* What a host tells a panel, and what the panel keeps for running on its own. */
#pragma once

#include "session.h"

#define MAX_CHANNELS 4

typedef struct {
    uint8_t red, green, blue;
} light;

typedef struct {
    uint8_t width, height, tile_width, tile_height;
    uint8_t pixel_wiring, tile_wiring;
    uint8_t order[MAX_CHANNELS]; /* as sent: 1 red, 2 green, 3 blue, 4 white, 0 no fourth */
    uint8_t level;
    uint16_t limit_ma;
    uint8_t disks; /* on its own */
    uint16_t move_ms;
} panel_settings;

extern panel_settings settings;
extern light disk_lights[MAX_PANEL_DISKS];
extern uint8_t peg_count; /* not stored: on its own, a panel plays on three */

uint16_t pixel_count(void);
uint8_t channel_count(void);
uint8_t most_disks(void);
void use_usual_colours(void);
/* A pixel's place along the chain, with y counted up from the bottom. */
uint16_t wire_index(uint8_t x, uint8_t y);

void settings_store(void);
bool settings_load(void); /* false, changing nothing, unless good ones are stored */
