#include "canvas.h"

bool leds_can_drive(void)
{
    return settings.limit_ma > pixel_count() * WS2812_DARK_MA &&
           board_make_room(pixel_count(), channel_count());
}

uint8_t leds_level_for(uint32_t load)
{
    /* A channel is sent as ink * level / 256, and draws WS2812_CHANNEL_MA at 255. */
    uint16_t spare_ma = settings.limit_ma - pixel_count() * WS2812_DARK_MA;
    uint32_t allowed = spare_ma * (255UL * 256 / WS2812_CHANNEL_MA);
    return load * settings.level > allowed ? (uint8_t)(allowed / load) : settings.level;
}

void leds_show(uint8_t level, bool new_picture)
{
    (void)new_picture;
    for (uint8_t *ink = canvas_inks; ink < canvas_inks + canvas_inks_end; ink += MAX_CHANNELS) {
        uint8_t parts[1 + MAX_CHANNELS] = {0, ink[0], ink[1], ink[2], ink[3]};
        for (uint8_t channel = 0; channel < MAX_CHANNELS; channel++)
            ink[channel] = (uint8_t)((uint16_t)parts[settings.order[channel]] * level >> 8);
    }
    board_ws2812(board_canvas(), pixel_count(), canvas_inks, channel_count());
}
