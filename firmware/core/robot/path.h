/*
 * A path is straight legs, each at a steady speed. The axes follow its moving average over the
 * last path_ramp_ms, which turns every change of speed into a ramp of that length. An average
 * cannot leave the box around the waypoints, nor go faster than the fastest leg, so checking the
 * waypoints checks the whole motion. It ends on the last waypoint exactly.
 */
#pragma once

#include "board.h"

#define FINE 256 /* positions are kept in these fractions of a step, or of a microsecond */

typedef struct {
    int32_t min, max;
    uint16_t speed; /* per second; zero until set up */
    bool homed;
    int32_t fine_position;
} axis_state;

extern axis_state axes[AXES];
extern uint16_t path_ramp_ms;

int32_t axis_position(uint8_t axis);

/* Forget all legs, and end any motion where it is. */
void path_clear(void);
uint8_t path_size(void);
void path_add(const int32_t distance[AXES], uint16_t ms);
void path_start(void);
/* Give the drive as much of the path as it can take. True once it has all been travelled. */
bool path_run(void);
