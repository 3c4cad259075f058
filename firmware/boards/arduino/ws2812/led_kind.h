#pragma once

#define FIRMWARE_NAME "hanoi-ws2812"
#define COLOUR 1
#define BOARD_LOSES_BYTES 1 /* on most chips the library sends a frame with interrupts off */
