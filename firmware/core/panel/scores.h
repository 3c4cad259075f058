/* The fewest moves that any visitor has needed, for each number of disks. */
#pragma once

#include "board.h"

#define NO_SCORE 0xFFFF

uint16_t scores_best(uint8_t disks);
/* Only a better score is written, so a whole fair wears the EEPROM by a few writes. */
void scores_offer(uint8_t disks, uint16_t moves);
void scores_forget(void);
