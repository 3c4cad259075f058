#include <Arduino.h>

#include "arduino_board.h"

/*
 * This is longer than any frame. A longer gap, such as a delay() in the sketch, is not caught up:
 * that would hurry the next move, and the panel could flash.
 */
static const uint32_t LONGEST_GAP_US = 60000;

static uint32_t polled_at_us, uncounted_us;

void clock_poll(void)
{
    uint32_t now_us = micros();
    uncounted_us += now_us - polled_at_us;
    polled_at_us = now_us;
    if (uncounted_us > LONGEST_GAP_US)
        uncounted_us = LONGEST_GAP_US;
    for (; uncounted_us >= 1000; uncounted_us -= 1000)
        core_clock_ms = core_clock_ms + 1;
}

void clock_make_up(uint32_t lost_us)
{
    uncounted_us += lost_us;
}
