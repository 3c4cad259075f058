/* What the parts of this board call in each other. Those that call the core's insides are in C. */
#pragma once

#include "PanelSettings.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "board.h"

/* Whatever can be wrong with a sketch. messages.h has a sentence for each. */
typedef enum {
    NO_PROBLEM,
    BAD_PINS,
    BAD_SIZE,
    BAD_WIRING,
    BAD_LIGHT,
    BAD_COLOUR,
    BAD_DISKS,
    BAD_PACE,
    NO_MEMORY,
    NO_SUCH_PEG,
    EMPTY_PEG,
    SAME_PEG,
    LARGER_ON_SMALLER,
    UNFINISHED,
} sketch_problem;

/* sketch_settings.c */
bool sketch_pins_differ(const PanelSettings *panel);
/* After a problem nothing is stored, so the panel stays dark. */
sketch_problem sketch_settings_apply(const PanelSettings *panel);

/* sketch_round.c. A round is one call of the sketch's solver. Pegs count from 0. */
typedef struct {
    uint8_t disks, source, goal, spare;
} sketch_task;

bool round_awaits_moves(void);
bool round_is_moving(void);
sketch_task round_task(void);
sketch_problem round_move(uint8_t source, uint8_t target);
sketch_problem round_end(void);

/* board_memory.cpp. Two words of the board's own follow the core's records. */
#define BOOT_COUNT_AT STORED_SIZE
#define SETTINGS_CRC_AT (STORED_SIZE + 2)
#define MEMORY_SIZE (STORED_SIZE + 4)
void memory_start(void);
uint16_t memory_word(uint8_t at);
void memory_store_word(uint8_t at, uint16_t value);
/* Whether so many bytes can be allocated, and still leave room for the stack. */
bool memory_has_room(uint16_t bytes);

/* board_clock.cpp */
void clock_poll(void);
void clock_make_up(uint32_t lost_us);

/* board_serial.cpp */
void serial_start(void);
/* Call this during long work, before the Arduino core's small buffer overflows. */
void serial_collect(void);
bool serial_heard_within(uint32_t ms);

/* board_buttons.cpp */
void buttons_start(const PanelSettings *panel);

/* board_leds.cpp */
void leds_start(const PanelSettings *panel);

/* problems.cpp */
void problem_report(sketch_problem problem);
/* The move that the next sentence may name. The first of a round is number 1. */
void problem_note_move(uint16_t number, char from, char to);
/* Send more of its sentence. True while some is left, and the core must not speak. */
bool problem_is_being_sent(void);
/* This one blocks, and so is only for use before the core has started. */
void problem_send_whole(sketch_problem problem);

/* The core's session.h, which C++ cannot include. */
bool session_quiet(void);

#ifdef __cplusplus
}
#endif
