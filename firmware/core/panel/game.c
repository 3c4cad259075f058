#include "game.h"

#include "presses.h"
#include "rules.h"
#include "scores.h"

/* A lift and the act that follows it last a second together, which keeps within the flash limit. */
#define LIFT_MS 400
#define HINT_MS 900 /* each way */
#define HINT_REACH (WHOLE - LIFTED / 2)
#define SCORE_MS 2000
#define PERFECT_CHEERS 3

static void (*when_won)(void), (*when_abandoned)(void);
static uint16_t patience_ms;
static bool had_a_hint;
static uint8_t cheers_left;

static void next_step(void);

/* After a win. A visitor who presses a button need not wait for the rest. */

static void end_celebration(void)
{
    when_won();
}

static void keep_best_up(void)
{
    if (presses_waiting())
        end_celebration();
    else
        act_wait(SCORE_MS, end_celebration);
}

static void show_best(void)
{
    uint16_t best = scores_best(showing.disks);
    if (presses_waiting() || best == NO_SCORE)
        end_celebration();
    else
        act_score(best, true, keep_best_up);
}

static void keep_moves_up(void)
{
    act_wait(SCORE_MS, show_best);
}

static void cheer_again(void)
{
    if (presses_waiting()) {
        end_celebration();
    } else if (cheers_left) {
        cheers_left--;
        act_cheer(cheer_again);
    } else {
        act_score(showing.count, false, keep_moves_up);
    }
}

static void celebrate(void)
{
    if (!had_a_hint)
        scores_offer(showing.disks, showing.count);
    bool is_perfect = showing.count == (1u << showing.disks) - 1;
    cheers_left = is_perfect ? PERFECT_CHEERS - 1 : 0;
    act_cheer(cheer_again);
}

/* During the game. */

static void lift_from(uint8_t peg)
{
    uint8_t disk = top_disk(&showing, peg);
    if (!disk)
        return;
    act_choose(disk, peg);
    act_fly(LIFTED, LIFT_MS, next_step);
}

static void put_back(void)
{
    act_fly(0, MIN_ACT_MS, next_step);
}

static void put_on(uint8_t peg)
{
    uint8_t disk = showing.flying;
    if (peg == showing.peg_of[disk - 1]) {
        put_back();
        return;
    }
    act_choose(disk, peg);
    if (!fits_on(&showing, disk, peg)) {
        act_refuse(next_step);
        return;
    }
    if (showing.count < MAX_SCORE)
        showing.count++;
    act_fly(WHOLE, MIN_ACT_MS, next_step);
}

static void return_from_hint(void)
{
    act_fly(0, HINT_MS, next_step);
}

/* The right disk goes most of the way to the right peg, and comes back. */
static void give_hint(void)
{
    move best = next_move_to(&showing, PEG_C);
    had_a_hint = true;
    act_choose(best.disk, best.target);
    act_fly(HINT_REACH, HINT_MS, return_from_hint);
}

static void obey_oldest_press(void)
{
    uint8_t press = presses_oldest();
    patience_ms = PATIENCE_S * 1000u;
    if (press == PRESS_HINT && showing.flying) {
        put_back(); /* and the press waits for that */
        return;
    }
    presses_drop_oldest();
    if (press == PRESS_HINT)
        give_hint();
    else if (showing.flying)
        put_on(press);
    else
        lift_from(press);
}

static void next_step(void)
{
    if (!next_move_to(&showing, PEG_C).disk)
        celebrate();
    else if (presses_waiting())
        obey_oldest_press();
    else if (!patience_ms && showing.flying)
        put_back();
    else if (!patience_ms)
        when_abandoned();
}

void game_start(void (*won)(void), void (*abandoned)(void))
{
    when_won = won;
    when_abandoned = abandoned;
    patience_ms = PATIENCE_S * 1000u;
    had_a_hint = false;
    act_show(&(scene){.disks = settings.disks, .has_spare_lamps = true}, next_step);
}

void game_millisecond(void)
{
    if (patience_ms)
        patience_ms--;
    if (!acts_running())
        next_step();
}
