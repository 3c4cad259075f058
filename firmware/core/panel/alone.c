#include "alone.h"

#include "game.h"
#include "presses.h"
#include "rules.h"

#define MISTAKE_MS 2000 /* for which the position stays up after a wrong round */

static enum { HOSTED, SOLVING, AWAITING_MOVES, PLAYING } mode;
static uint8_t goal;

static void next_round(void);

static void solve_on(void)
{
    move next = next_move_to(&showing, goal);
    if (next.disk)
        act_slide(next.disk, next.target, showing.count + 1, settings.move_ms, solve_on);
    else
        act_cheer(next_round);
}

static void next_round(void)
{
    goal = goal == PEG_C ? PEG_A : PEG_C;
    showing.count = 0;
    if (BOARD_SOLVES)
        mode = AWAITING_MOVES;
    else
        solve_on();
}

static void start_loop(void)
{
    mode = SOLVING;
    goal = PEG_A;
    act_show(&(scene){.disks = settings.disks}, next_round);
}

static void finish_for_visitor(void)
{
    mode = SOLVING;
    goal = PEG_C;
    solve_on();
}

bool alone_start(void)
{
    if (!settings_load())
        return false;
    peg_count = 3;
    if (!leds_can_drive())
        return false;
    presses_clear();
    start_loop();
    return true;
}

void alone_stop(void)
{
    mode = HOSTED;
}

bool is_alone(void)
{
    return mode != HOSTED;
}

void alone_millisecond(button_events buttons)
{
    if (buttons.pushed & BUTTON_DISKS) {
        settings.disks = settings.disks % most_disks() + 1;
        presses_clear();
        start_loop();
    }
    for (uint8_t peg = PEG_A; peg <= PEG_C; peg++)
        if (buttons.tapped & BUTTON_PEG(peg))
            presses_add(peg);
    if (buttons.held & BUTTON_PEGS)
        presses_add(PRESS_HINT);

    if (mode == PLAYING) {
        game_millisecond();
    } else if (presses_waiting()) {
        presses_drop_oldest();
        mode = PLAYING;
        game_start(start_loop, finish_for_visitor);
    }
}

/* A board that supplies the moves. They may be a student's, so any of them may be wrong. */

bool alone_awaits_moves(void)
{
    return mode == AWAITING_MOVES;
}

uint8_t alone_goal(void)
{
    return goal;
}

static void do_nothing(void)
{
}

static void start_again_soon(void)
{
    mode = SOLVING;
    act_wait(MISTAKE_MS, start_loop);
}

void alone_move(uint8_t source, uint8_t target)
{
    uint8_t disk = top_disk(&showing, source);
    if (!disk || target > PEG_C) {
        start_again_soon();
    } else if (fits_on(&showing, disk, target)) {
        act_slide(disk, target, showing.count + 1, settings.move_ms, do_nothing);
    } else {
        act_choose(disk, target);
        act_refuse(start_again_soon);
    }
}

void alone_moves_ended(void)
{
    mode = SOLVING;
    if (next_move_to(&showing, goal).disk)
        start_again_soon();
    else
        act_cheer(next_round);
}
