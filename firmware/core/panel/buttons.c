#include "buttons.h"

/* No button is read during a frame, so this is longer than the longest frame. */
#define DEBOUNCE_MS 25

static struct {
    uint8_t changed_ms; /* for how long its pin has disagreed with `down` */
    uint16_t down_ms;
} timers[BUTTON_COUNT];
static uint8_t down, last_pins;

static void follow(uint8_t button, uint8_t pins, button_events *events)
{
    uint8_t bit = (uint8_t)(1u << button);
    bool was_short = timers[button].down_ms < HOLD_MS;
    if (down & bit && was_short && ++timers[button].down_ms == HOLD_MS)
        events->held |= bit;

    if (!((pins ^ down) & bit)) {
        timers[button].changed_ms = 0;
        return;
    }
    if (++timers[button].changed_ms < DEBOUNCE_MS)
        return;
    down ^= bit;
    if (down & bit)
        events->pushed |= bit;
    else if (timers[button].down_ms < HOLD_MS)
        events->tapped |= bit;
    timers[button].changed_ms = 0;
    timers[button].down_ms = 0;
}

button_events buttons_millisecond(void)
{
    button_events events = {0};
    uint8_t pins = board_buttons();
    if (pins || last_pins || down) /* most of the time there is nothing to follow */
        for (uint8_t button = 0; button < BUTTON_COUNT; button++)
            follow(button, pins, &events);
    last_pins = pins;
    return events;
}
