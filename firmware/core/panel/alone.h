/* With stored settings and no host, a panel solves there and back, and lets visitors play. */
#pragma once

#include "buttons.h"

bool alone_start(void); /* false if nothing is stored */
void alone_stop(void);
bool is_alone(void);
void alone_millisecond(button_events buttons);

/*
 * Where BOARD_SOLVES, the board supplies the moves of each round. It may call the last two only
 * while the panel awaits moves, and no act is running. Pegs count from 0.
 */
bool alone_awaits_moves(void);
uint8_t alone_goal(void);
void alone_move(uint8_t source, uint8_t target);
void alone_moves_ended(void);
