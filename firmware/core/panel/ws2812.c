#include "canvas.h"

bool leds_can_drive(void)
{
    return settings.limit_ma > pixel_count() * WS2812_DARK_MA;
}

void leds_show(uint8_t *level)
{
    uint16_t count = pixel_count();
    uint32_t weight = 0;
    for (uint16_t at = 0; at < count; at++)
        if (canvas[at])
            weight += canvas_ink_weight(canvas[at]);
    /* A channel is sent as ink * level / 256, and draws WS2812_CHANNEL_MA at 255. */
    uint32_t allowed =
        (uint32_t)(settings.limit_ma - count * WS2812_DARK_MA) * (255UL * 256 / WS2812_CHANNEL_MA);
    if (weight * *level > allowed)
        *level = (uint8_t)(allowed / weight);

    for (uint8_t *ink = canvas_inks; ink < canvas_inks + canvas_inks_end; ink += MAX_CHANNELS) {
        uint8_t parts[1 + MAX_CHANNELS] = {0, ink[0], ink[1], ink[2], ink[3]};
        for (uint8_t channel = 0; channel < MAX_CHANNELS; channel++)
            ink[channel] = (uint8_t)((uint16_t)parts[settings.order[channel]] * *level >> 8);
    }
    board_ws2812(canvas, count, canvas_inks, settings.order[3] ? 4 : 3);
}
