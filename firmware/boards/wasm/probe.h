/*
 * A chip as seen from outside: its pins and its serial wires. The simulator reads and writes this
 * structure directly; sim/probe.py mirrors it. The tests put the same probe on an emulated AVR.
 */
#pragma once

#include "board.h"

#define PROBE_STEPPERS 2
#define PROBE_SAMPLE_TICKS (5 * TICKS_PER_MS)
#define PROBE_SAMPLES 256
#define PROBE_WIRE 1024
#define PROBE_LIGHT 32768 /* half of it holds the largest frame */

typedef struct {
    int32_t steps[PROBE_STEPPERS];
    int32_t pulse_us[SERVO_CHANNELS];
} probe_outputs;

typedef struct {
    probe_outputs now;
    /* A run ends when a step count leaves its range: a switch may have to change there. */
    int32_t least_steps[PROBE_STEPPERS], most_steps[PROBE_STEPPERS];
    int32_t home_switch[PROBE_STEPPERS], grip_switch, stop_switch;
    int32_t buttons; /* as board_buttons gives them */
    int32_t asleep_ticks; /* in the bootloader: deaf and still */
    int32_t boots;
    int32_t sample_clock, sample_count;
    probe_outputs samples[PROBE_SAMPLES];
    int32_t to_chip_clock, to_chip_next, to_chip_size, from_chip_size;
    uint8_t to_chip[PROBE_WIRE], from_chip[PROBE_WIRE];
    /* What the LEDs latched: each time the tick of this run, a size (16 bits each), and bytes. */
    int32_t light_size;
    uint8_t light[PROBE_LIGHT];
    uint8_t stored[STORED_SIZE];
    int32_t kept[KEPT_WORDS];
    int32_t ticks; /* the most to run, and then how many were: arguments are slow to pass */
} probe_state;

extern probe_state probe;

probe_state *probe_address(void);
int32_t probe_size(void);
void probe_run(void);

/* A wire's clock gains BAUD each tick, and a byte of ten bits takes this much. */
#define PROBE_BYTE_TIME (10 * 1000 * TICKS_PER_MS)

/* The chip calls this when it has finished sending a byte. */
void probe_hear(uint8_t byte);
/* The chip calls this when the LEDs take what it has sent them. */
void probe_latch(const uint8_t *bytes, int size);

/* The chip provides these. */
void chip_tick(void);
void chip_receive(uint8_t byte);
/*
 * It may provide this too, to save time. It lets up to `most` ticks pass in which nothing but the
 * steppers can change, by one step a tick, and returns how many did.
 */
int32_t chip_coast(int32_t most);
