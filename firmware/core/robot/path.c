#include "path.h"

#include "drive.h"

/* Each millisecond covers `whole` fine units, and `extra` of the `ms` milliseconds one more. */
typedef struct {
    int16_t whole[AXES];
    uint16_t extra[AXES];
    uint16_t ms;
} leg;

typedef struct {
    uint8_t leg;
    uint16_t elapsed;
    uint16_t owed[AXES];
} cursor;

axis_state axes[AXES];
uint16_t path_ramp_ms;

static leg legs[MAX_WAYPOINTS];
static uint8_t size;
static bool running;

/* The two ends of the averaging window. */
static cursor lead, lag;
static uint16_t lag_delay;
static int32_t window[AXES], remainder[AXES];

int32_t axis_position(uint8_t axis)
{
    int32_t fine = axes[axis].fine_position;
    return (fine + (fine < 0 ? -FINE / 2 : FINE / 2)) / FINE;
}

void path_clear(void)
{
    size = 0;
    running = false;
    drive_reset();
    for (uint8_t axis = 0; axis < AXES; axis++)
        axes[axis].fine_position = axis_position(axis) * FINE;
}

uint8_t path_size(void)
{
    return size;
}

void path_add(const int32_t distance[AXES], uint16_t ms)
{
    leg *added = &legs[size++];
    added->ms = ms;
    for (uint8_t axis = 0; axis < AXES; axis++) {
        int32_t fine = distance[axis] * FINE, whole = fine / ms, extra = fine % ms;
        if (extra < 0) {
            whole--;
            extra += ms;
        }
        added->whole[axis] = (int16_t)whole;
        added->extra[axis] = (uint16_t)extra;
    }
}

void path_start(void)
{
    lead = lag = (cursor){0};
    lag_delay = path_ramp_ms;
    for (uint8_t axis = 0; axis < AXES; axis++)
        window[axis] = remainder[axis] = 0;
    drive_reset();
    running = true;
}

/* Walk one millisecond. What the lead covers enters the window; what the lag covers leaves it. */
static void walk(cursor *walker, bool entering)
{
    if (walker->leg == size)
        return;
    const leg *on = &legs[walker->leg];
    for (uint8_t axis = 0; axis < AXES; axis++) {
        int16_t covered = on->whole[axis];
        uint16_t plain = on->ms - on->extra[axis];
        if (walker->owed[axis] >= plain) {
            walker->owed[axis] -= plain;
            covered++;
        } else {
            walker->owed[axis] += on->extra[axis];
        }
        window[axis] += entering ? covered : -covered;
    }
    if (++walker->elapsed == on->ms) {
        walker->elapsed = 0;
        walker->leg++;
    }
}

bool path_run(void)
{
    while (running && drive_has_room()) {
        walk(&lead, true);
        if (lag_delay)
            lag_delay--;
        else
            walk(&lag, false);
        int16_t slice[AXES];
        for (uint8_t axis = 0; axis < AXES; axis++) {
            int32_t total = remainder[axis] + window[axis];
            slice[axis] = (int16_t)(total / path_ramp_ms);
            remainder[axis] = total % path_ramp_ms;
            axes[axis].fine_position += slice[axis];
        }
        drive_push(slice);
        running = lag.leg < size;
    }
    return !running && drive_idle();
}
