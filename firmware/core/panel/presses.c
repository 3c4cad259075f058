#include "presses.h"

/* A press takes two bits, since an Uno has little RAM to spare. */
#define PER_BYTE 4
#define PRESS_MASK 3u

static uint8_t ring[MAX_WAITING_PRESSES / PER_BYTE];
static uint8_t oldest, waiting;

static uint8_t shift_of(uint8_t place)
{
    return 2 * (place % PER_BYTE);
}

void presses_add(uint8_t press)
{
    if (waiting == MAX_WAITING_PRESSES)
        return;
    uint8_t place = (oldest + waiting) % MAX_WAITING_PRESSES;
    ring[place / PER_BYTE] &= (uint8_t)~(PRESS_MASK << shift_of(place));
    ring[place / PER_BYTE] |= (uint8_t)(press << shift_of(place));
    waiting++;
}

bool presses_waiting(void)
{
    return waiting > 0;
}

uint8_t presses_oldest(void)
{
    return ring[oldest / PER_BYTE] >> shift_of(oldest) & PRESS_MASK;
}

void presses_drop_oldest(void)
{
    oldest = (oldest + 1) % MAX_WAITING_PRESSES;
    waiting--;
}

void presses_clear(void)
{
    waiting = 0;
}
