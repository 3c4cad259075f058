/* An arm's joints. A position is a pulse width, and a joint gets no pulse until it is woken. */
#include "drive.h"
#include "path.h"
#include "robot.h"

static uint8_t pushed_until; /* on core_clock_ms */

static void send_pulse(uint8_t axis)
{
    board_servo(axis, (uint16_t)axis_position(axis));
}

bool drive_has_room(void)
{
    return pushed_until != core_clock_ms;
}

void drive_push(const int16_t slice[AXES])
{
    pushed_until++;
    for (uint8_t axis = 0; axis < AXES; axis++)
        if (slice[axis])
            send_pulse(axis);
}

bool drive_idle(void)
{
    return true;
}

void drive_reset(void)
{
    pushed_until = core_clock_ms;
}

uint8_t drive_tick(bool new_millisecond)
{
    (void)new_millisecond;
    return 0;
}

void drive_interrupted(void)
{
    /* A servo stays at its last pulse, so its position is still known. */
}

reason drive_home(const int32_t *numbers)
{
    axis_state *axis = &axes[numbers[0]];
    int32_t pulse = numbers[1];
    if (axis->min < MIN_PULSE_US || axis->max > MAX_PULSE_US)
        return REASON_RANGE;
    if (!within(pulse, axis->min, axis->max))
        return REASON_TRAVEL;
    /* A servo that is holding somewhere else would leap. */
    if (axis->fine_position && axis->fine_position != pulse * FINE)
        return REASON_AWAKE;
    axis->fine_position = pulse * FINE;
    axis->homed = true;
    send_pulse((uint8_t)numbers[0]);
    robot_wait(WAKE_MS, robot_succeed);
    return NULL;
}
