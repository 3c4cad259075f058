/* A panel's numbered commands, and who is in charge: the host, or the panel itself. */
#include "acts.h"
#include "alone.h"
#include "reports.h"
#include "rules.h"
#include "scores.h"

enum { HAS_PANEL = 1, HAS_WIRING = 2, HAS_LIGHT = 4, HAS_ALL = 7 };

static uint8_t described; /* which settings the host has sent */
static bool started;

static reason take_over(uint8_t setting)
{
    described |= setting;
    alone_stop();
    acts_freeze();
    return NULL;
}

static reason set_panel(const int32_t *numbers)
{
    for (uint8_t i = 0; i < 4; i++)
        if (!within(numbers[i], 1, 255))
            return REASON_RANGE;
    if (numbers[0] < 3 || numbers[0] * numbers[1] > BOARD_PIXELS || numbers[0] % numbers[2] ||
        numbers[1] % numbers[3])
        return REASON_RANGE;
    settings.width = (uint8_t)numbers[0];
    settings.height = (uint8_t)numbers[1];
    settings.tile_width = (uint8_t)numbers[2];
    settings.tile_height = (uint8_t)numbers[3];
    peg_count = 3;
    use_usual_colours();
    reports_stop();
    return take_over(HAS_PANEL);
}

static reason set_towers(const int32_t *numbers)
{
    if (!(described & HAS_PANEL))
        return REASON_SETUP;
    if (!within(numbers[0], 3, MAX_PANEL_PEGS) || numbers[0] > settings.width)
        return REASON_RANGE;
    peg_count = (uint8_t)numbers[0];
    return take_over(0);
}

static reason set_wiring(const int32_t *numbers)
{
    if (!within(numbers[0], 0, WIRED_FLIPPED - 1) || !within(numbers[1], 0, 2 * WIRED_FLIPPED - 1) ||
        !within(numbers[2], 123, 4321))
        return REASON_RANGE;
    uint16_t digits = (uint16_t)(numbers[2] < 1000 ? numbers[2] * 10 : numbers[2]), seen = 0;
    uint8_t order[MAX_CHANNELS];
    for (uint8_t channel = MAX_CHANNELS; channel--; digits /= 10) {
        order[channel] = digits % 10;
        seen |= 1u << order[channel];
    }
    if (seen != (order[3] ? 0x1E : 0x0F) || (numbers[2] >= 1000 && !order[3]))
        return REASON_RANGE; /* each colour must come once */
    for (uint8_t channel = 0; channel < MAX_CHANNELS; channel++)
        settings.order[channel] = order[channel];
    settings.pixel_wiring = (uint8_t)numbers[0];
    settings.tile_wiring = (uint8_t)numbers[1];
    return take_over(HAS_WIRING);
}

static reason set_light(const int32_t *numbers)
{
    if (!within(numbers[0], 1, 255) || !within(numbers[1], 1, 60000))
        return REASON_RANGE;
    settings.level = (uint8_t)numbers[0];
    settings.limit_ma = (uint16_t)numbers[1];
    return take_over(HAS_LIGHT);
}

/* A disk that gave less light than the pegs would be lost among them, and upset the load. */
static reason set_colour(const int32_t *numbers)
{
    if (!(described & HAS_PANEL))
        return REASON_SETUP;
    if (!within(numbers[0], 1, MAX_PANEL_DISKS))
        return REASON_RANGE;
    for (uint8_t i = 1; i <= 3; i++)
        if (!within(numbers[i], 0, 255))
            return REASON_RANGE;
    if (numbers[1] + numbers[2] + numbers[3] < LEAST_DISK_LIGHT)
        return REASON_RANGE;
    light colour = {(uint8_t)numbers[1], (uint8_t)numbers[2], (uint8_t)numbers[3]};
    disk_lights[numbers[0] - 1] = colour;
    return take_over(0);
}

static bool set_up(void)
{
    return described == HAS_ALL && leds_can_drive();
}

static void done(void)
{
    session_finish(NULL);
}

static reason show(const int32_t *numbers)
{
    scene next = {.count = (uint8_t)numbers[1]};
    if (!set_up())
        return REASON_SETUP;
    for (int32_t pegs = numbers[0]; pegs; pegs /= 10) {
        if (next.disks == most_disks() || !within(pegs % 10, 1, peg_count))
            return REASON_RANGE;
        next.peg_of[next.disks++] = (uint8_t)(pegs % 10 - 1);
    }
    act_show(&next, done);
    return NULL;
}

static reason slide(const int32_t *numbers)
{
    if (!set_up() || !acts_have_towers())
        return REASON_SETUP;
    if (!within(numbers[0], 1, peg_count) || !within(numbers[1], 1, peg_count) ||
        !within(numbers[3], MIN_ACT_MS, MAX_DURATION_MS))
        return REASON_RANGE;
    uint8_t disk = top_disk(&showing, (uint8_t)(numbers[0] - 1));
    uint8_t target = (uint8_t)(numbers[1] - 1);
    if (!fits_on(&showing, disk, target))
        return REASON_ILLEGAL;
    act_slide(disk, target, (uint8_t)numbers[2], (uint16_t)numbers[3], done);
    return NULL;
}

static reason cheer(const int32_t *numbers)
{
    (void)numbers;
    if (!set_up() || !acts_have_towers())
        return REASON_SETUP;
    act_cheer(done);
    return NULL;
}

static reason card(const int32_t *numbers)
{
    if (!set_up())
        return REASON_SETUP;
    if (!within(numbers[0], 0, pixel_count()) || !within(numbers[1], 0, pixel_count() - numbers[0]) ||
        !within(numbers[2], 1, MAX_CHANNELS))
        return REASON_RANGE;
    act_card((uint16_t)numbers[0], (uint16_t)numbers[1], (uint8_t)(numbers[2] - 1), done);
    return NULL;
}

static reason store(const int32_t *numbers)
{
    if (!set_up())
        return REASON_SETUP;
    if (!within(numbers[0], 1, most_disks()) || !within(numbers[1], MIN_ACT_MS, MAX_DURATION_MS))
        return REASON_RANGE;
    settings.disks = (uint8_t)numbers[0];
    settings.move_ms = (uint16_t)numbers[1];
    settings_store();
    return NULL;
}

static reason report_buttons(const int32_t *numbers)
{
    (void)numbers;
    if (!set_up())
        return REASON_SETUP;
    reports_start();
    return NULL;
}

static reason forget(const int32_t *numbers)
{
    (void)numbers;
    scores_forget();
    return NULL;
}

const ROM command device_commands[] = {
    {VERB_SLIDE, slide},
    {VERB_SHOW, show},
    {VERB_CHEER, cheer},
    {VERB_CARD, card},
    {VERB_PANEL, set_panel},
    {VERB_WIRING, set_wiring},
    {VERB_LIGHT, set_light},
    {VERB_TOWERS, set_towers},
    {VERB_COLOUR, set_colour},
    {VERB_BUTTONS, report_buttons},
    {VERB_STORE, store},
    {VERB_FORGET, forget},
    {"", NULL},
};

/* With nothing stored, the last picture stays. */
void device_hold(void)
{
    bool owed_a_reply = device_busy();
    if (is_alone() || !alone_start())
        return;
    if (owed_a_reply)
        session_finish(REASON_HELD);
    reports_stop();
    described = 0;
}

void device_millisecond(void)
{
    if (!started) {
        started = true;
        device_hold();
    }
    acts_millisecond();
    button_events buttons = buttons_millisecond();
    if (is_alone())
        alone_millisecond(buttons);
    else if (buttons.pushed)
        reports_note(buttons);
}

/* A frame takes milliseconds, so the conversation goes first. */
void device_poll(void)
{
    if (session_quiet() && !reports_send())
        acts_poll();
}

void device_stop(void)
{
    /* Nothing here can hurt anyone. */
}

bool device_busy(void)
{
    return !is_alone() && acts_running();
}

const char *device_state(int32_t position[AXES])
{
    reports_repeat();
    position[0] = 0;
    for (uint8_t disk = showing.disks; disk--;)
        position[0] = position[0] * 10 + showing.peg_of[disk] + 1;
    if (is_alone())
        return STATE_ALONE;
    return acts_running() ? STATE_BUSY : set_up() ? STATE_READY : STATE_LOCKED;
}
