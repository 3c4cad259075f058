/* The picture of the towers. The simulator, WLED rigs and sketches all run this same renderer. */
#pragma once

#include "canvas.h"

#define WHOLE 4096 /* an act's progress runs from 0 to this, and so does a disk's flight */
#define LIFTED ((uint16_t)(WHOLE * 9L / 32)) /* when the lift ends; the drop takes as long */

enum { NO_EFFECT, CONFETTI, SHAKING };

typedef struct {
    uint8_t disks;
    uint8_t peg_of[MAX_PANEL_DISKS]; /* from 0, with the smallest disk first */
    uint16_t count;                  /* for the binary lamps */
    bool has_spare_lamps;            /* a visitor may make more moves than a lamp a disk can count */
    uint8_t flying, target;          /* a disk, from 1, on its way to a peg; or 0 */
    uint16_t flight;                 /* how far it has come */
    uint8_t effect;
} scene;

/* No frame of this game, in flight or celebrating, has a greater load. */
uint32_t scene_most_load(const scene *shown);
/* `progress` is that of the effect. */
void scene_draw(const scene *shown, uint16_t progress);
