#pragma once

#include "probe.h"

/* From robot_pins.c or panel_pins.c. False while the chip would be too busy for its main loop. */
bool pins_tick(void);
/* As chip_coast, given that the serial line is silent. */
int32_t pins_coast(int32_t most);
