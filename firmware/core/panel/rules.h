/* The rules of the puzzle, and the shortest way to finish it. */
#pragma once

#include "scene.h"

enum { PEG_A, PEG_B, PEG_C };

typedef struct {
    uint8_t disk; /* from 1; or 0 for no move */
    uint8_t target;
} move;

/* 0 if that peg is empty. */
uint8_t top_disk(const scene *towers, uint8_t peg);
/* Whether `disk` may go on that peg, which must not be its own. */
bool fits_on(const scene *towers, uint8_t disk, uint8_t peg);
/* The first move of the shortest way, on three pegs, from any position to a tower on `goal`. */
move next_move_to(const scene *towers, uint8_t goal);
