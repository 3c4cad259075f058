/* The board of the simulator. Its pins are the probe's fields. */
#include "probe.h"

#define BUFFER_SIZE 128 /* as on the AVR */

static uint8_t buffer[BUFFER_SIZE];
static uint32_t received, consumed;
static uint8_t sending;
static int32_t sending_left;
static uint16_t widths[SERVO_CHANNELS];
static uint32_t slot, slot_clock;
static bool started, steppers_powered;

void chip_receive(uint8_t byte)
{
    if (received - consumed < BUFFER_SIZE)
        buffer[received++ % BUFFER_SIZE] = byte;
}

bool board_read(uint8_t *byte)
{
    if (consumed == received)
        return false;
    *byte = buffer[consumed++ % BUFFER_SIZE];
    return true;
}

bool board_write(uint8_t byte)
{
    if (sending_left > 0)
        return false;
    sending = byte;
    sending_left += PROBE_BYTE_TIME;
    return true;
}

void board_servo(uint8_t channel, uint16_t pulse_us)
{
    widths[channel] = pulse_us;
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

void chip_tick(void)
{
    if (!started) {
        started = true;
        core_start((uint16_t)probe.boots++);
    }
    uint8_t outputs = core_tick(read_switches());
    for (int axis = 0; axis < PROBE_STEPPERS; axis++)
        if (outputs & OUTPUT_STEP(axis) && steppers_powered)
            probe.now.steps[axis] += outputs & OUTPUT_FORWARD(axis) ? 1 : -1;
    if (++slot_clock == SERVO_SLOT_MS * TICKS_PER_MS) {
        slot_clock = 0;
        slot = (slot + 1) % SERVO_CHANNELS;
        probe.now.pulse_us[slot] = widths[slot];
    }
    if (sending_left > 0 && (sending_left -= BAUD) <= 0)
        probe_hear(sending);
    core_poll();
}
