/* Passes the moves of a sketch's solver to the core, and says what was wrong with a wrong one. */
#include "acts.h"
#include "alone.h"
#include "arduino_board.h"
#include "rules.h"

bool round_awaits_moves(void)
{
    return alone_awaits_moves();
}

bool round_is_moving(void)
{
    return acts_running();
}

sketch_task round_task(void)
{
    sketch_task task = {.disks = showing.disks, .source = showing.peg_of[0], .goal = alone_goal()};
    task.spare = PEG_A + PEG_B + PEG_C - task.source - task.goal;
    return task;
}

static sketch_problem problem_with(uint8_t source, uint8_t target)
{
    if (source > PEG_C || target > PEG_C)
        return NO_SUCH_PEG;
    uint8_t disk = top_disk(&showing, source);
    if (!disk)
        return EMPTY_PEG;
    if (source == target)
        return SAME_PEG;
    return fits_on(&showing, disk, target) ? NO_PROBLEM : LARGER_ON_SMALLER;
}

sketch_problem round_move(uint8_t source, uint8_t target)
{
    sketch_problem problem = problem_with(source, target);
    alone_move(source, target);
    return problem;
}

sketch_problem round_end(void)
{
    bool is_unfinished = next_move_to(&showing, alone_goal()).disk != 0;
    alone_moves_ended();
    return is_unfinished ? UNFINISHED : NO_PROBLEM;
}
