/* Sentences for the Serial Monitor. They go between the core's lines, and do not block it. */
#include <Arduino.h>

#include "arduino_board.h"
#include "messages.h" /* `hanoi sketch` writes it, in the student's language */

static sketch_problem waiting;
static const char *unsent; /* in program memory */

static uint16_t move_number;
static uint16_t unit; /* of the number's next digit */
static char move_from, move_to;

void problem_note_move(uint16_t number, char from, char to)
{
    move_number = number;
    move_from = from;
    move_to = to;
    unit = 1;
    while (number / unit >= 10)
        unit *= 10;
}

static bool send_move_number()
{
    for (; unit; unit /= 10)
        if (!board_write('0' + move_number / unit % 10))
            return false;
    return true;
}

/* False if there is no room yet for all that the letter stands for. */
static bool send(uint8_t letter)
{
    switch (letter) {
    case NUMBER_MARK:
        return send_move_number();
    case FROM_MARK:
        return board_write(move_from);
    case TO_MARK:
        return board_write(move_to);
    default:
        return board_write(letter);
    }
}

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
        else if (send(letter))
            unsent++;
        else
            return true;
    }
    return false;
}

void problem_send_whole(sketch_problem problem)
{
    unsent = sentence_for(problem);
    while (problem_is_being_sent())
        yield();
}
