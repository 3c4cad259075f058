/* Sentences for the Serial Monitor. They go between the core's lines, and never block. */
#include <Arduino.h>

#include "arduino_board.h"
#include "messages.h" /* `hanoi sketch` writes it, in the student's language */

static sketch_problem waiting;
static const char *unsent; /* in program memory */

void problem_report(sketch_problem problem)
{
    if (problem)
        waiting = problem;
}

bool problem_is_being_sent(void)
{
    if (waiting && !unsent && session_quiet()) {
        unsent = sentence_for(waiting);
        waiting = NO_PROBLEM;
    }
    while (unsent) {
        uint8_t letter = pgm_read_byte(unsent);
        if (!letter)
            unsent = NULL;
        else if (board_write(letter))
            unsent++;
        else
            return true;
    }
    return false;
}
