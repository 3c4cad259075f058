/* The picture. This is the only renderer: the simulator and WLED rigs run it too. */
#pragma once

#include "canvas.h"

#define WHOLE 4096 /* an act's progress runs from 0 to this */

typedef struct {
    uint8_t disks;
    uint8_t peg_of[MAX_PANEL_DISKS]; /* from 0, with the smallest disk first */
    uint8_t count;                   /* for the binary lamps */
    uint8_t flying, target;          /* a disk, from 1, on its way to a peg; or 0 */
    bool cheering;
} scene;

/* No frame with this many disks, in flight or celebrating, has a greater load. */
uint32_t scene_most_load(uint8_t disks);
void scene_draw(const scene *shown, uint16_t progress);
