/* A panel changes only in slow acts, which is what keeps it from flashing. See MIN_ACT_MS. */
#pragma once

#include "scene.h"

extern scene showing;

/* Each calls `then` when it is over. A new picture appears at the end of its act. */
void act_show(const scene *next, void (*then)(void));
void act_card(uint16_t first, uint16_t pixels, uint8_t channel, void (*then)(void));
void act_score(uint16_t moves, bool is_best, void (*then)(void));
void act_slide(uint8_t disk, uint8_t target, uint16_t count, uint16_t ms, void (*then)(void));
void act_cheer(void (*then)(void));
void act_wait(uint16_t ms, void (*then)(void));

/* Say which disk flies next, and toward which peg. A disk that is already up stays where it is. */
void act_choose(uint8_t disk, uint8_t target);
/* It flies on, or back, to that point of its flight. It lands at WHOLE, and back home at 0. */
void act_fly(uint16_t until, uint16_t ms, void (*then)(void));
/* It flies as far as its target, shakes there, and goes home. */
void act_refuse(void (*then)(void));

/* End any act, and leave the LEDs as they are until the next picture. */
void acts_freeze(void);
bool acts_running(void);
bool acts_have_towers(void);
void acts_millisecond(void);
/* End an act or send a frame, if one is due. A frame takes milliseconds. */
void acts_poll(void);
