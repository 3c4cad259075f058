/* The buttons, without their bounce. */
#pragma once

#include "board.h"

/* Each field has a BUTTON_ bit for every button that did this in the last millisecond. */
typedef struct {
    uint8_t pushed; /* it went down */
    uint8_t tapped; /* it came up again before HOLD_MS */
    uint8_t held;   /* it has now been down for HOLD_MS */
} button_events;

button_events buttons_millisecond(void);
