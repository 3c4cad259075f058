/* What the Makefile's flags tell the core on other boards. The Arduino IDE takes no flags. */
#pragma once

#include "led_kind.h"

#define AXES 1
#define BOARD_SOLVES 1

#if defined(ARDUINO_ARCH_AVR) && !defined(__cplusplus)
#define ROM __flash
#endif

/* The linker sees these beside the variables of a student, who might choose the same names. */
#define crc16 hanoi_crc16
#define peg_count hanoi_peg_count
#define pixel_count hanoi_pixel_count
#define settings hanoi_settings
#define showing hanoi_showing
#define top_disk hanoi_top_disk
