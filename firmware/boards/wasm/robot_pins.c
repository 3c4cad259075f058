/* The simulated board's motors and switches. */
#include "wasm.h"

#include "robot/tick.h"

/*
 * A robot's main loop gets work only from a byte, a switch or a new millisecond. It needs two turns
 * for that, and gets this many. Until more comes it would change nothing, so it is left out.
 * tests/sim/test_shortcuts.py compares this board with one that never leaves it out.
 */
#define SETTLING_TICKS 4

static uint16_t widths[SERVO_CHANNELS];
static uint32_t slot, slot_clock;
static bool steppers_powered;
static int32_t unsettled_ticks;

void board_servo(uint8_t channel, uint16_t pulse_us)
{
    widths[channel] = pulse_us;
}

void *board_kept(void)
{
    return probe.kept;
}

void board_power_steppers(void)
{
    steppers_powered = true;
}

static uint8_t read_switches(void)
{
    return (uint8_t)((probe.home_switch[0] ? INPUT_HOME(0) : 0) |
                     (probe.home_switch[1] ? INPUT_HOME(1) : 0) |
                     (probe.grip_switch ? INPUT_GRIP : 0) | (probe.stop_switch ? INPUT_STOP : 0));
}

/* Flattened, since a call would cost as much as the tick. */
__attribute__((flatten)) static void tick_core(uint8_t switches)
{
    uint8_t outputs = core_tick(switches);
    for (int axis = 0; axis < PROBE_STEPPERS; axis++)
        if (outputs & OUTPUT_STEP(axis) && steppers_powered)
            probe.now.steps[axis] += outputs & OUTPUT_FORWARD(axis) ? 1 : -1;
}

bool pins_tick(void)
{
    uint8_t switches = read_switches();
    slot_clock++;
    if (switches != tick_inputs || slot_clock % TICKS_PER_MS == 0)
        unsettled_ticks = SETTLING_TICKS;
    if (unsettled_ticks)
        unsettled_ticks--;
    tick_core(switches);
    if (slot_clock == SERVO_SLOT_MS * TICKS_PER_MS) {
        slot_clock = 0;
        slot = (slot + 1) % SERVO_CHANNELS;
        probe.now.pulse_us[slot] = widths[slot];
    }
    return true;
}

int32_t pins_coast(int32_t most)
{
    /* With no switch pressed, the compiler can drop most of the tick's filter. */
    if (unsettled_ticks || tick_inputs || read_switches())
        return 0;
    int32_t left_in_millisecond = TICKS_PER_MS - 1 - (int32_t)(slot_clock % TICKS_PER_MS);
    int32_t ticks = most < left_in_millisecond ? most : left_in_millisecond;
    for (int32_t tick = 0; tick < ticks; tick++)
        tick_core(0);
    slot_clock += (uint32_t)ticks;
    return ticks;
}
