/* Each button joins its pin to ground. */
#include <Arduino.h>

#include "arduino_board.h"

static uint8_t pins[BUTTON_COUNT]; /* in the order of the core's bits */

void buttons_start(const PanelSettings *panel)
{
    pins[0] = panel->disksButton;
    pins[1] = panel->buttonA;
    pins[2] = panel->buttonB;
    pins[3] = panel->buttonC;
    for (uint8_t pin : pins)
        pinMode(pin, INPUT_PULLUP);
}

uint8_t board_buttons(void)
{
    uint8_t buttons = 0;
    for (uint8_t button = 0; button < BUTTON_COUNT; button++)
        if (digitalRead(pins[button]) == LOW)
            buttons |= 1 << button;
    return buttons;
}
