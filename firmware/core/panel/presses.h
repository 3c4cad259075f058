/* A visitor's presses wait here, in order, while the panel is still showing earlier ones. */
#pragma once

#include "board.h"

/* A press is a peg's number from 0, or this. */
#define PRESS_HINT 3

void presses_add(uint8_t press); /* it is dropped if MAX_WAITING_PRESSES are waiting */
bool presses_waiting(void);
uint8_t presses_oldest(void);
void presses_drop_oldest(void);
void presses_clear(void);
