/* The boundary between the core and a board. The core knows no chip, and has no heap. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "protocol.h"

/* Inputs, as bits that are set while the switch is pressed. */
#define INPUT_HOME(axis) (1u << (axis))
#define INPUT_HOMES (INPUT_HOME(0) | INPUT_HOME(1))
#define INPUT_GRIP 0x04u
#define INPUT_STOP 0x08u

/* Stepper outputs. */
#define OUTPUT_STEP(axis) (0x01u << (axis))
#define OUTPUT_FORWARD(axis) (0x04u << (axis))

/* An arm's joints use the channels below the jaws'. */
#define SERVO_JAWS 3
#define SERVO_CHANNELS 4
#define SERVO_SLOT_MS 5 /* the channels take turns, so each gets a pulse every 20 ms */

/* The board calls these. */
void core_start(uint16_t boot);
void core_poll(void);              /* from the main loop, as often as it can; never blocks */
uint8_t core_tick(uint8_t inputs); /* TICKS_PER_MS times a millisecond; gives the outputs */

/* The board provides these. None may block. */
bool board_read(uint8_t *byte);
bool board_write(uint8_t byte);
void board_servo(uint8_t channel, uint16_t pulse_us);
void board_power_steppers(void);
