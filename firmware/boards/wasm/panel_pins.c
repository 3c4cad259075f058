/* The simulated board's LEDs, buttons and EEPROM. */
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

uint8_t board_buttons(void)
{
    return (uint8_t)probe.buttons;
}

void board_load(uint8_t at, uint8_t *bytes, uint8_t size)
{
    for (int i = 0; i < size; i++)
        bytes[i] = probe.stored[at + i];
}

void board_store(uint8_t at, const uint8_t *bytes, uint8_t size)
{
    for (int i = 0; i < size; i++)
        probe.stored[at + i] = bytes[i];
}

void board_ws2812(const uint8_t *pixels, uint16_t count, const uint8_t *inks, uint8_t channels)
{
    static uint8_t frame[BOARD_PIXELS * 4];
    int size = 0;
    for (int pixel = 0; pixel < count; pixel++)
        for (int channel = 0; channel < channels; channel++)
            frame[size++] = inks[pixels[pixel] + channel];
    probe_latch(frame, size);
    /* The frames of a larger panel than an Uno can drive go to WLED, and not down a wire. */
    int wire_bytes = (count < MAX_PIXELS ? count : MAX_PIXELS) * channels;
    busy_ticks = wire_bytes * TICKS_PER_MS / WS2812_BYTES_PER_MS;
}

void board_max7219(const uint8_t *bytes, uint8_t size)
{
    probe_latch(bytes, size);
}
