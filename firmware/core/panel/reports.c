#include "reports.h"

#include "line.h"
#include "rules.h"

#define NINE_DIGITS 1000000000L /* a number in a line is less than this */

static bool is_asked, is_due;
static int32_t count;
static int32_t pegs; /* a digit for each of the last nine presses, with the newest on the right */

void reports_start(void)
{
    is_asked = true;
    count = 0;
    pegs = 0;
}

void reports_stop(void)
{
    is_asked = false;
}

void reports_note(button_events buttons)
{
    for (uint8_t peg = PEG_A; peg <= PEG_C; peg++) {
        if (buttons.pushed & BUTTON_PEG(peg)) {
            count++;
            pegs = pegs % (NINE_DIGITS / 10) * 10 + peg + 1;
            is_due = true;
        }
    }
}

void reports_repeat(void)
{
    is_due = true;
}

bool reports_send(void)
{
    if (!is_asked || !is_due || !count)
        return false;
    is_due = false;
    line_compose(0, REPLY_PRESS " count=# pegs=#", NULL, (int32_t[]){count, pegs});
    return true;
}
