/* The boundary between the core and a board. The core knows no chip, and has no heap. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "protocol.h"

/* Every board */

/* A board whose constants would otherwise take up RAM defines this as where to put them. */
#ifndef ROM
#define ROM
#endif

/* Set by a board that may miss serial bytes while it sends a frame to the LEDs. */
#ifndef BOARD_LOSES_BYTES
#define BOARD_LOSES_BYTES 0
#endif

/* Set by a board that supplies the moves which a panel plays on its own. See alone.h. */
#ifndef BOARD_SOLVES
#define BOARD_SOLVES 0
#endif

void core_start(uint16_t boot);
void core_poll(void); /* from the main loop, as often as it can */
extern volatile uint8_t core_clock_ms;

bool board_read(uint8_t *byte); /* neither may block */
bool board_write(uint8_t byte);

/* Robots */

/* Inputs, as bits that are set while the switch is pressed. */
#define INPUT_HOME(axis) (1u << (axis))
#define INPUT_HOMES (INPUT_HOME(0) | INPUT_HOME(1))
#define INPUT_GRIP 0x04u
#define INPUT_STOP 0x08u

#define OUTPUT_STEP(axis) (0x01u << (axis))
#define OUTPUT_FORWARD(axis) (0x04u << (axis))

/* An arm's joints use the channels below the jaws'. */
#define SERVO_JAWS 3
#define SERVO_CHANNELS 4
#define SERVO_SLOT_MS 5 /* the channels take turns, so each gets a pulse every 20 ms */

/* TICKS_PER_MS times a millisecond. It gives the outputs, and advances core_clock_ms. */
uint8_t core_tick(uint8_t inputs);

void board_servo(uint8_t channel, uint16_t pulse_us);
void board_power_steppers(void);

/* Memory that start-up leaves as it finds it. */
#define KEPT_WORDS 4
void *board_kept(void);

/* Panels. They have no tick, so the board advances core_clock_ms. */

#ifndef BOARD_PIXELS
#define BOARD_PIXELS MAX_PIXELS
#endif

/* Buttons, as bits that are set while the button is down. Pegs count from 0. */
#define BUTTON_COUNT 4
#define BUTTON_DISKS 0x01u
#define BUTTON_PEG(peg) (0x02u << (peg))
#define BUTTON_PEGS 0x0Eu
uint8_t board_buttons(void);

/* Memory that survives a power cut. A byte that would not change must not be written. */
#define STORED_SIZE 144
void board_load(uint8_t at, uint8_t *bytes, uint8_t size);
void board_store(uint8_t at, const uint8_t *bytes, uint8_t size);

/* The canvas has a byte for each pixel, once there is room. It need not last beyond a frame. */
bool board_make_room(uint16_t pixels, uint8_t channels);
uint8_t *board_canvas(void);
/* Each pixel is an offset into `inks`, where its `channels` bytes are. */
void board_ws2812(const uint8_t *pixels, uint16_t count, const uint8_t *inks, uint8_t channels);
void board_max7219(const uint8_t *bytes, uint8_t size);
