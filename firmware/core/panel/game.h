/* A visitor's game on the panel alone: the tower starts on A, and must reach C. */
#pragma once

#include "acts.h"

/* `won` comes after the score has been shown. `abandoned` comes with every disk on a peg. */
void game_start(void (*won)(void), void (*abandoned)(void));
void game_millisecond(void);
