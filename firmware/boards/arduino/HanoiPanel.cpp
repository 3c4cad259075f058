/* The main loop. It also runs inside moveDisk, which is how a plain recursion can drive it. */
#include <Arduino.h>

#include "HanoiPanel.h"
#include "arduino_board.h"

/* The Serial Monitor may be opened long after the board has started. */
static const uint32_t REMINDER_MS = 3000;

static sketch_problem settings_problem;
static bool is_solver_in_charge;
static uint16_t moves_asked; /* in this round */

static void remind_of_settings_problem()
{
    static uint32_t reminded_at;
    if (!settings_problem || millis() - reminded_at < REMINDER_MS)
        return;
    reminded_at = millis();
    if (!serial_heard_within(REMINDER_MS)) /* a host brings settings of its own */
        problem_report(settings_problem);
}

static void poll_panel()
{
    yield(); /* some cores look after USB or a watchdog here */
    if (!problem_is_being_sent()) {
        clock_poll();
        core_poll();
    }
    if (!round_awaits_moves())
        is_solver_in_charge = false;
}

/* No pin is ever driven, since a button on an output would short it to ground. */
static void refuse_pins_for_ever()
{
    for (;;) {
        problem_send_whole(BAD_PINS);
        delay(REMINDER_MS);
    }
}

void startPanel(const PanelSettings &panel)
{
    serial_start();
    if (!sketch_pins_differ(&panel))
        refuse_pins_for_ever();
    memory_start();
    buttons_start(&panel);
    leds_start(&panel);
    settings_problem = sketch_settings_apply(&panel);

    uint16_t boot = memory_word(BOOT_COUNT_AT) + 1;
    memory_store_word(BOOT_COUNT_AT, boot);
    core_start(boot);
}

void runPanel(Solver solver)
{
    poll_panel();
    remind_of_settings_problem();
    if (!round_awaits_moves())
        return;

    sketch_task task = round_task();
    is_solver_in_charge = true;
    moves_asked = 0;
    solver(task.disks, 'A' + task.source, 'A' + task.goal, 'A' + task.spare);
    poll_panel();
    if (is_solver_in_charge)
        problem_report(round_end());
    is_solver_in_charge = false;
}

void moveDisk(char from, char to)
{
    poll_panel(); /* so that time which the solver took does not shorten the move */
    if (!is_solver_in_charge)
        return;
    moves_asked++;
    sketch_problem problem = round_move(from - 'A', to - 'A');
    if (problem)
        problem_note_move(moves_asked, from, to);
    problem_report(problem);
    do {
        poll_panel();
    } while (is_solver_in_charge && round_is_moving());
}
