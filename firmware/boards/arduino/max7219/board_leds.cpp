/* MAX7219 chips, on any three pins. */
#include <Arduino.h>
#include <stdlib.h>

#include "arduino_board.h"

static uint8_t data_pin, load_pin, clock_pin;
static uint8_t *canvas;
static uint16_t canvas_size;

void leds_start(const PanelSettings *panel)
{
    data_pin = panel->dataPin;
    load_pin = panel->loadPin;
    clock_pin = panel->clockPin;
    pinMode(data_pin, OUTPUT);
    pinMode(clock_pin, OUTPUT);
    pinMode(load_pin, OUTPUT);
    digitalWrite(clock_pin, LOW);
    digitalWrite(load_pin, HIGH);
}

bool board_make_room(uint16_t pixels, uint8_t)
{
    if (pixels <= canvas_size)
        return true;
    free(canvas);
    canvas = memory_has_room(pixels) ? (uint8_t *)malloc(pixels) : NULL;
    canvas_size = canvas ? pixels : 0;
    return canvas != NULL;
}

uint8_t *board_canvas(void)
{
    return canvas;
}

void board_max7219(const uint8_t *bytes, uint8_t size)
{
    digitalWrite(load_pin, LOW);
    for (uint8_t at = 0; at < size; at++)
        shiftOut(data_pin, clock_pin, MSBFIRST, bytes[at]);
    digitalWrite(load_pin, HIGH);
    serial_collect(); /* on an AVR, a frame takes longer than a line takes to arrive */
}
