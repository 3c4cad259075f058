/* The serial line, which may lose bytes during a frame, and may have nobody at its other end. */
#include <Arduino.h>

#include "arduino_board.h"

static const uint32_t NEXT_BYTE_US = 300;      /* a byte takes 87 */
static const uint32_t UNFINISHED_LINE_MS = 20; /* after which its ending must have been lost */
static const uint32_t NO_READER_MS = 50;

/* With an AVR core's 63 bytes, this holds the longest line and a heartbeat. */
static uint8_t collected[BOARD_LOSES_BYTES ? 1 : 40];
static uint8_t collected_count, collected_taken;

static uint8_t line_size; /* so far; it stops counting at MAX_LINE */
static uint32_t heard_at_ms;

void serial_start(void)
{
    Serial.begin(BAUD);
}

void serial_collect(void)
{
    while (collected_count < sizeof collected && Serial.available())
        collected[collected_count++] = Serial.read();
}

bool serial_heard_within(uint32_t ms)
{
    return heard_at_ms && millis() - heard_at_ms < ms;
}

/* Negative if there is none. */
static int next_byte()
{
    if (collected_taken < collected_count)
        return collected[collected_taken++];
    collected_count = 0;
    collected_taken = 0;

    /* While a line is arriving, wait for the rest: the core would start a frame, and lose it. */
    if (BOARD_LOSES_BYTES && line_size && line_size < MAX_LINE) {
        uint32_t began_us = micros();
        while (!Serial.available() && micros() - began_us < NEXT_BYTE_US)
            continue;
    }
    return Serial.read();
}

bool board_read(uint8_t *letter)
{
    int next = next_byte();
    if (next >= 0)
        heard_at_ms = millis();
    else if (line_size && !serial_heard_within(UNFINISHED_LINE_MS))
        next = '\n'; /* the core then asks for it again, and knows that the host is still there */
    else
        return false;

    if (next == '\n')
        line_size = 0;
    else if (line_size < MAX_LINE)
        line_size++;
    *letter = next;
    return true;
}

bool board_write(uint8_t letter)
{
    static bool reports_room; /* some cores, such as the Uno R4 WiFi's, always say 0 */
    static bool is_full;
    static uint32_t full_since_ms;

    /* A Leonardo waits for the host after the byte that fills its buffer, so one stays free. */
    bool has_room = Serial.availableForWrite() > 1;
    if (has_room)
        reports_room = true;
    if (has_room || !reports_room) {
        is_full = false;
        Serial.write(letter);
        return true;
    }
    if (!is_full)
        full_since_ms = millis();
    is_full = true;
    /* The core draws nothing while a line is owed, so bytes that nobody reads are dropped. */
    return millis() - full_since_ms > NO_READER_MS;
}
