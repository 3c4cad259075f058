#include "acts.h"

#define FRAME_MS (COLOUR ? 8 : 20)
#define STILL_FRAME_MS 250 /* a still picture is sent again, which mends noise and loose plugs */

scene showing;

static enum { NOTHING, TOWERS, CARD } picture, next_picture;
static struct {
    uint16_t first, pixels;
    uint8_t channel;
} card;
static void (*after_act)(void); /* NULL between acts */
static uint16_t elapsed, duration;
static uint8_t until_frame, level;

static void begin(uint16_t ms, void (*then)(void))
{
    elapsed = 0;
    duration = ms;
    after_act = then;
    until_frame = 0;
}

void acts_freeze(void)
{
    picture = next_picture = NOTHING;
    after_act = NULL;
}

void act_show(const scene *next, void (*then)(void))
{
    acts_freeze();
    showing = *next;
    next_picture = TOWERS;
    begin(MIN_ACT_MS, then);
}

void act_card(uint16_t first, uint16_t pixels, uint8_t channel, void (*then)(void))
{
    acts_freeze();
    card.first = first;
    card.pixels = pixels;
    card.channel = channel;
    next_picture = CARD;
    begin(MIN_ACT_MS, then);
}

void act_slide(uint8_t disk, uint8_t target, uint8_t count, uint16_t ms, void (*then)(void))
{
    showing.flying = disk;
    showing.target = target;
    showing.count = count;
    begin(ms, then);
}

void act_cheer(void (*then)(void))
{
    showing.cheering = true;
    begin(CHEER_MS, then);
}

bool acts_running(void)
{
    return after_act != NULL;
}

bool acts_have_towers(void)
{
    return picture == TOWERS;
}

void acts_millisecond(void)
{
    if (elapsed < duration)
        elapsed++;
    if (until_frame)
        until_frame--;
}

static void draw_card(void)
{
    canvas_clear();
    uint8_t ink = canvas_ink((light){255, 0, 0}, 256);
    canvas_inks[ink] = 0;
    canvas_inks[ink + card.channel] = 255;
    for (uint16_t at = 0; at < card.pixels; at++)
        canvas[card.first + at] = ink;
}

static void send_frame(bool new_picture)
{
    until_frame = after_act ? FRAME_MS : STILL_FRAME_MS;
    if (picture == TOWERS)
        scene_draw(&showing, (uint16_t)((uint32_t)elapsed * WHOLE / duration));
    else
        draw_card();
    leds_show(level, new_picture);
}

static void end_act(void)
{
    void (*then)(void) = after_act;
    after_act = NULL;
    if (showing.flying)
        showing.peg_of[showing.flying - 1] = showing.target;
    showing.flying = 0;
    showing.cheering = false;
    bool new_picture = picture == NOTHING;
    if (new_picture) {
        /* Chosen once, for the worst frame: a level that followed the frames would flicker. */
        picture = next_picture;
        level = leds_level_for(picture == TOWERS ? scene_most_load(showing.disks)
                                                 : card.pixels * (COLOUR ? 255UL : 1));
    }
    send_frame(new_picture);
    then();
}

void device_poll(void)
{
    if (!session_quiet()) /* a frame takes milliseconds, so the conversation goes first */
        return;
    if (after_act && elapsed == duration)
        end_act();
    else if (picture != NOTHING && !until_frame)
        send_frame(false);
}
