/* A number of moves as a whole picture: in digits where they fit, and else in binary. */
#pragma once

#include "canvas.h"

/* The best score has a cup before it, and a colour of its own. This returns the frame's load. */
uint32_t score_page_draw(uint16_t moves, bool is_best);
