/* What runs in the timer interrupt. It shares only single bytes with the main loop. */
#pragma once

#include "board.h"

extern volatile uint8_t tick_inputs;  /* with noise filtered out */
extern volatile uint8_t tick_watched; /* the inputs that halt motion; INPUT_STOP always does */
extern volatile uint8_t tick_tripped; /* those that did; no step is made until this is cleared */
