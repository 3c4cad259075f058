#include "acts.h"

#include "score_page.h"

#define STILL_FRAME_MS 250 /* a still picture is sent again, which mends noise and loose plugs */
#define SHAKE_MS 1200
#define RETURN_MS 900

scene showing;

static enum { NOTHING, TOWERS, CARD, SCORE } picture, next_picture;
static struct {
    uint16_t first, pixels;
    uint8_t channel;
} card;
static struct {
    uint16_t moves;
    bool is_best;
} score;
static void (*after_act)(void); /* NULL between acts */
static void (*after_refusal)(void);
static uint16_t elapsed, duration;
static uint16_t flight_from, flight_to;
static uint8_t until_frame, level;

static void begin(uint16_t ms, void (*then)(void))
{
    elapsed = 0;
    duration = ms;
    flight_from = flight_to = showing.flight;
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

void act_score(uint16_t moves, bool is_best, void (*then)(void))
{
    acts_freeze();
    score.moves = moves;
    score.is_best = is_best;
    next_picture = SCORE;
    begin(MIN_ACT_MS, then);
}

void act_choose(uint8_t disk, uint8_t target)
{
    showing.flying = disk;
    showing.target = target;
}

void act_fly(uint16_t until, uint16_t ms, void (*then)(void))
{
    begin(ms, then);
    flight_to = until;
}

void act_slide(uint8_t disk, uint8_t target, uint16_t count, uint16_t ms, void (*then)(void))
{
    showing.count = count;
    act_choose(disk, target);
    act_fly(WHOLE, ms, then);
}

static void go_home(void)
{
    act_fly(0, RETURN_MS, after_refusal);
}

static void shake(void)
{
    showing.effect = SHAKING;
    begin(SHAKE_MS, go_home);
}

void act_refuse(void (*then)(void))
{
    after_refusal = then;
    act_fly(WHOLE - LIFTED, MIN_ACT_MS, shake);
}

void act_cheer(void (*then)(void))
{
    showing.effect = CONFETTI;
    begin(CHEER_MS, then);
}

void act_wait(uint16_t ms, void (*then)(void))
{
    begin(ms, then);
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
        board_canvas()[card.first + at] = ink;
}

static void draw_towers(void)
{
    uint16_t progress = (uint16_t)((uint32_t)elapsed * WHOLE / duration);
    if (after_act) {
        int32_t way = (int32_t)flight_to - flight_from;
        showing.flight = (uint16_t)(flight_from + way * progress / WHOLE);
    }
    scene_draw(&showing, progress);
}

static uint8_t frame_ms(void)
{
    if (!COLOUR)
        return 20;
    /* A board that is deaf during a frame needs time between frames in which to listen. */
    return BOARD_LOSES_BYTES ? (uint8_t)(8 + pixel_count() / 12) : 8;
}

static void send_frame(bool new_picture)
{
    until_frame = after_act ? frame_ms() : STILL_FRAME_MS;
    if (picture == TOWERS)
        draw_towers();
    else if (picture == SCORE)
        score_page_draw(score.moves, score.is_best);
    else
        draw_card();
    leds_show(level, new_picture);
}

static uint32_t most_load(void)
{
    if (picture == TOWERS)
        return scene_most_load(&showing);
    if (picture == SCORE)
        return score_page_draw(score.moves, score.is_best);
    return card.pixels * (COLOUR ? 255UL : 1);
}

static void end_flight(void)
{
    showing.flight = flight_to;
    if (flight_to == WHOLE)
        showing.peg_of[showing.flying - 1] = showing.target;
    if (flight_to == WHOLE || flight_to == 0) {
        showing.flying = 0;
        showing.flight = 0;
    }
}

static void end_act(void)
{
    void (*then)(void) = after_act;
    after_act = NULL;
    if (showing.flying)
        end_flight();
    showing.effect = NO_EFFECT;
    bool new_picture = picture == NOTHING;
    if (new_picture) {
        /* Chosen once, for the worst frame: a level that followed the frames would flicker. */
        picture = next_picture;
        level = leds_level_for(most_load());
    }
    send_frame(new_picture);
    then();
}

void acts_poll(void)
{
    if (after_act && elapsed == duration)
        end_act();
    else if (picture != NOTHING && !until_frame)
        send_frame(false);
}
