/* Frames: "<sequence> <text>*<length>:<CRC>\n", both ways. */
#pragma once

#include "board.h"

/* In a form, '#' stands for a number, '@' for one number per axis and '$' for a word. */
#define MAX_NUMBERS 5

typedef enum { LINE_NONE, LINE_DAMAGED, LINE_GOOD } line_status;

typedef struct {
    uint16_t sequence;
    uint16_t crc;
    const char *text;
} line_frame;

uint16_t crc16(const void *data, uint8_t size);

/* Take in waiting bytes, up to the end of a line. The text lasts until the next call. */
line_status line_read(line_frame *frame);
bool line_has_verb(const char *text, const ROM char *form);
bool line_parse(const char *text, const ROM char *form, int32_t numbers[MAX_NUMBERS]);

/* Push waiting bytes out. A line may be composed only when this has returned true. */
bool line_flush(void);
void line_compose(uint16_t sequence, const char *form, const char *word, const int32_t *numbers);
