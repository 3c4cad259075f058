#include "probe.h"

probe_state probe;
static bool line_heard;
static int32_t ran;

probe_state *probe_address(void)
{
    return &probe;
}

int32_t probe_size(void)
{
    return sizeof probe;
}

void probe_hear(uint8_t byte)
{
    if (probe.from_chip_size < PROBE_WIRE)
        probe.from_chip[probe.from_chip_size++] = byte;
    if (byte == '\n')
        line_heard = true;
}

void probe_latch(const uint8_t *bytes, int size)
{
    uint8_t header[] = {(uint8_t)ran, (uint8_t)(ran >> 8), (uint8_t)size, (uint8_t)(size >> 8)};
    if (probe.light_size + 4 + size > PROBE_LIGHT)
        return;
    for (int at = -4; at < size; at++)
        probe.light[probe.light_size++] = at < 0 ? header[at + 4] : bytes[at];
}

static void carry_bytes_in(void)
{
    if (probe.to_chip_next == probe.to_chip_size)
        return;
    probe.to_chip_clock += BAUD;
    if (probe.to_chip_clock < PROBE_BYTE_TIME)
        return;
    probe.to_chip_clock -= PROBE_BYTE_TIME;
    uint8_t byte = probe.to_chip[probe.to_chip_next++];
    if (!probe.asleep_ticks)
        chip_receive(byte);
}

static bool stepped_out_of_range(void)
{
    for (int axis = 0; axis < PROBE_STEPPERS; axis++) {
        int32_t steps = probe.now.steps[axis];
        if (steps < probe.least_steps[axis] || steps > probe.most_steps[axis])
            return true;
    }
    return false;
}

__attribute__((weak)) int32_t chip_coast(int32_t most)
{
    (void)most;
    return 0;
}

static int32_t lesser(int32_t one, int32_t other)
{
    return one < other ? one : other;
}

/* How many more ticks are sure to bring no byte, no sample and no end to the run. */
static int32_t uneventful_ticks(void)
{
    if (probe.asleep_ticks || probe.to_chip_next != probe.to_chip_size)
        return 0;
    int32_t ticks = lesser(probe.ticks - ran, PROBE_SAMPLE_TICKS - 1 - probe.sample_clock);
    for (int axis = 0; axis < PROBE_STEPPERS; axis++) {
        ticks = lesser(ticks, probe.now.steps[axis] - probe.least_steps[axis]);
        ticks = lesser(ticks, probe.most_steps[axis] - probe.now.steps[axis]);
    }
    return ticks;
}

/* Calls from Python are slow, so a run goes on until something needs the world's answer. */
void probe_run(void)
{
    int32_t ticks = probe.ticks, jaws = probe.now.pulse_us[SERVO_JAWS];
    ran = 0;
    line_heard = false;
    while (ran < ticks && probe.sample_count < PROBE_SAMPLES && probe.light_size < PROBE_LIGHT / 2) {
        ran++;
        carry_bytes_in();
        if (probe.asleep_ticks)
            probe.asleep_ticks--;
        else
            chip_tick();
        if (++probe.sample_clock == PROBE_SAMPLE_TICKS) {
            probe.sample_clock = 0;
            probe.samples[probe.sample_count++] = probe.now;
        }
        if (line_heard || jaws != probe.now.pulse_us[SERVO_JAWS] || stepped_out_of_range())
            break;
        if (probe.sample_count < PROBE_SAMPLES) {
            int32_t coasted = chip_coast(uneventful_ticks());
            ran += coasted;
            probe.sample_clock += coasted;
        }
    }
    probe.ticks = ran;
}
