/* A panel changes only in acts of MIN_ACT_MS or more. That is what keeps it from flashing. */
#pragma once

#include "scene.h"

extern scene showing;

/* Each calls `then` when it is over. A new picture appears at the end of its act. */
void act_show(const scene *next, void (*then)(void));
void act_card(uint16_t first, uint16_t pixels, uint8_t channel, void (*then)(void));
void act_slide(uint8_t disk, uint8_t target, uint8_t count, uint16_t ms, void (*then)(void));
void act_cheer(void (*then)(void));

/* End any act, and leave the LEDs as they are until the next picture. */
void acts_freeze(void);
bool acts_running(void);
bool acts_have_towers(void);
void acts_millisecond(void);
