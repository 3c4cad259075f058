#pragma once

#include <stdint.h>

/* Bytes from the host. The slot at serial_received is always free. */
extern volatile uint8_t serial_ring[256], serial_received, serial_consumed;
void serial_start(void);

/* From robot_pins.c or panel_pins.c. */
void pins_start(void);
void pins_poll(void);

void servo_pulses_start(void);
void leds_start(void);
