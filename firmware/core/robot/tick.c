#include "tick.h"

#include "drive.h"

volatile uint8_t tick_inputs, tick_watched, tick_tripped;

/* An input changes when five samples in a row agree, after 100 to 125 us. Motor noise lasts 50. */
static uint8_t filter(uint8_t sample)
{
    static uint8_t past[4];
    uint8_t always = sample & past[0] & past[1] & past[2] & past[3];
    uint8_t ever = sample | past[0] | past[1] | past[2] | past[3];
    past[3] = past[2];
    past[2] = past[1];
    past[1] = past[0];
    past[0] = sample;
    return (tick_inputs & ever) | always;
}

uint8_t core_tick(uint8_t inputs)
{
    static uint8_t ticks_left = TICKS_PER_MS;
    bool new_millisecond = --ticks_left == 0;
    if (new_millisecond) {
        ticks_left = TICKS_PER_MS;
        core_clock_ms++;
    }
    inputs = filter(inputs);
    tick_inputs = inputs;
    uint8_t tripped = tick_tripped | (inputs & (tick_watched | INPUT_STOP));
    tick_tripped = tripped;
    return tripped ? 0 : drive_tick(new_millisecond);
}
