#include "records.h"

#include "line.h"

#define NO_FORMAT 0xFF /* as in a new EEPROM */

void put_word(uint8_t *at, uint16_t word)
{
    at[0] = (uint8_t)word;
    at[1] = (uint8_t)(word >> 8);
}

uint16_t word_at(const uint8_t *at)
{
    return (uint16_t)(at[0] | (uint16_t)at[1] << 8);
}

void record_store(uint8_t at, uint8_t format, const void *bytes, uint8_t size)
{
    uint8_t record[LONGEST_RECORD];
    record[0] = format;
    for (uint8_t i = 0; i < size; i++)
        record[1 + i] = ((const uint8_t *)bytes)[i];
    put_word(record + 1 + size, crc16(record, 1 + size));
    board_store(at, record, size + RECORD_OVERHEAD);
}

bool record_load(uint8_t at, uint8_t format, void *bytes, uint8_t size)
{
    uint8_t record[LONGEST_RECORD];
    board_load(at, record, size + RECORD_OVERHEAD);
    if (record[0] != format || word_at(record + 1 + size) != crc16(record, 1 + size))
        return false;
    for (uint8_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = record[1 + i];
    return true;
}

void record_erase(uint8_t at)
{
    uint8_t format = NO_FORMAT;
    board_store(at, &format, 1);
}
