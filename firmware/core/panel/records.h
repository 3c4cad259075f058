/* What survives a power cut. A record is a format number, its bytes, and a CRC of both. */
#pragma once

#include "board.h"

/* Where each record begins. Boards hold these, so none may ever move. */
#define SETTINGS_AT 0
#define COLOURS_AT 32
#define SCORES_AT 64

#define RECORD_OVERHEAD 3
#define LONGEST_RECORD 32

void record_store(uint8_t at, uint8_t format, const void *bytes, uint8_t size);
/* False, changing nothing, unless a whole record of that format is there. */
bool record_load(uint8_t at, uint8_t format, void *bytes, uint8_t size);
void record_erase(uint8_t at);

/* Sixteen bits are stored with the low byte first. */
void put_word(uint8_t *at, uint16_t word);
uint16_t word_at(const uint8_t *at);
