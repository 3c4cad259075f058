/* The simulated board's LEDs, button and EEPROM. */
#include "wasm.h"

#define WS2812_BYTES_PER_MS 100

static int32_t busy_ticks, clock_ticks;

bool pins_tick(void)
{
    if (++clock_ticks == TICKS_PER_MS) {
        clock_ticks = 0;
        core_clock_ms++;
    }
    return !busy_ticks || !--busy_ticks;
}

/* A panel draws in its main loop, which may always have work. */
int32_t pins_coast(int32_t most)
{
    (void)most;
    return 0;
}

bool board_button(void)
{
    return probe.button;
}

void board_load(uint8_t stored[STORED_SIZE])
{
    for (int at = 0; at < STORED_SIZE; at++)
        stored[at] = probe.stored[at];
}

void board_store(const uint8_t stored[STORED_SIZE])
{
    for (int at = 0; at < STORED_SIZE; at++)
        probe.stored[at] = stored[at];
}

void board_ws2812(const uint8_t *pixels, uint16_t count, const uint8_t *inks, uint8_t channels)
{
    static uint8_t frame[MAX_PIXELS * 4];
    int size = 0;
    for (int pixel = 0; pixel < count; pixel++)
        for (int channel = 0; channel < channels; channel++)
            frame[size++] = inks[pixels[pixel] + channel];
    probe_latch(frame, size);
    busy_ticks = size * TICKS_PER_MS / WS2812_BYTES_PER_MS;
}

void board_max7219(const uint8_t *bytes, uint8_t size)
{
    probe_latch(bytes, size);
}
