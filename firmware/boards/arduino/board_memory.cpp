/* The EEPROM, on the cores that are known to have that library. On others, RAM stands in. */
#include <Arduino.h>
#include <stdlib.h>

#if defined(ARDUINO_ARCH_ESP32) || defined(ARDUINO_ARCH_ESP8266) || \
    (defined(ARDUINO_ARCH_RP2040) && !defined(ARDUINO_ARCH_MBED))
#define HAS_EEPROM 1
#define EEPROM_IS_IN_FLASH 1
#elif defined(ARDUINO_ARCH_AVR) || defined(ARDUINO_ARCH_MEGAAVR) || defined(ARDUINO_ARCH_RENESAS)
#define HAS_EEPROM 1
#define EEPROM_IS_IN_FLASH 0
#else
#define HAS_EEPROM 0
#define EEPROM_IS_IN_FLASH 0
#endif

#if HAS_EEPROM
#include <EEPROM.h>
#endif

#include "arduino_board.h"

/* Enough, with some to spare, for an AVR to draw a frame inside a solver eight calls deep. */
static const uint16_t STACK_BYTES = COLOUR ? 304 : 256;

#if HAS_EEPROM
static uint8_t read_byte(uint8_t at)
{
    return EEPROM.read(at);
}

static void write_byte(uint8_t at, uint8_t value)
{
    EEPROM.write(at, value);
}
#else
static uint8_t memory[MEMORY_SIZE];

static uint8_t read_byte(uint8_t at)
{
    return memory[at];
}

static void write_byte(uint8_t at, uint8_t value)
{
    memory[at] = value;
}
#endif

void memory_start(void)
{
#if EEPROM_IS_IN_FLASH
    EEPROM.begin(MEMORY_SIZE);
#endif
}

void board_load(uint8_t at, uint8_t *bytes, uint8_t size)
{
    for (uint8_t i = 0; i < size; i++)
        bytes[i] = read_byte(at + i);
}

void board_store(uint8_t at, const uint8_t *bytes, uint8_t size)
{
    for (uint8_t i = 0; i < size; i++)
        if (read_byte(at + i) != bytes[i])
            write_byte(at + i, bytes[i]);
#if EEPROM_IS_IN_FLASH
    EEPROM.commit(); /* which does nothing if nothing was written */
#endif
}

uint16_t memory_word(uint8_t at)
{
    uint16_t value;
    board_load(at, (uint8_t *)&value, sizeof value);
    return value;
}

void memory_store_word(uint8_t at, uint16_t value)
{
    board_store(at, (const uint8_t *)&value, sizeof value);
}

bool memory_has_room(uint16_t bytes)
{
    /* The core counts on a size that fitted once, however deep the stack is when it asks again. */
    static uint16_t most_granted;
    if (bytes <= most_granted)
        return true;
    void *volatile trial = malloc(bytes + STACK_BYTES); /* volatile, or the call is optimised out */
    if (!trial)
        return false;
    free(trial);
    most_granted = bytes;
    return true;
}
