#pragma once

#include "probe.h"

/* From robot_pins.c or panel_pins.c. False while the chip would be too busy for its main loop. */
bool pins_tick(void);
