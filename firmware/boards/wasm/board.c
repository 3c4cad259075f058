/* The board of the simulator. Its pins are the probe's fields. */
#include "wasm.h"

#include "session.h"

#define BUFFER_SIZE 255 /* as on the AVR */

static uint8_t buffer[BUFFER_SIZE];
static uint32_t received, consumed;
static uint8_t sending;
static int32_t sending_left;
static bool started;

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

void chip_tick(void)
{
    if (!started) {
        started = true;
        core_start((uint16_t)probe.boots++);
    }
    if (sending_left > 0 && (sending_left -= BAUD) <= 0)
        probe_hear(sending);
    if (pins_tick())
        core_poll();
}

int32_t chip_coast(int32_t most)
{
    if (!started || sending_left > 0 || !session_quiet())
        return 0;
    return pins_coast(most);
}
