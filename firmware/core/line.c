#include "line.h"

#define TRAILER_SIZE 8 /* "*LL:CCCC" */
#define MAX_DIGITS 9

static char incoming[MAX_LINE + 1]; /* room for a carriage return */
static uint8_t incoming_size;
static bool overflowed;

/* The first line ending parts the greeting from whatever a bootloader printed. */
static char outgoing[MAX_LINE + 1] = "\n";
static uint8_t outgoing_size = 1, outgoing_sent;

/* CRC-16/CCITT-FALSE, a byte at a time. */
uint16_t crc16(const void *data, uint8_t size)
{
    const uint8_t *bytes = data;
    uint16_t crc = 0xFFFF;
    while (size--) {
        uint8_t mixed = (uint8_t)((crc >> 8) ^ *bytes++);
        mixed ^= mixed >> 4;
        uint16_t wide = mixed;
        crc = (uint16_t)((crc << 8) ^ (wide << 12) ^ (wide << 5) ^ wide);
    }
    return crc;
}

static uint16_t make_trailer(char *trailer, const char *body, uint8_t size)
{
    uint16_t crc = crc16(body, size);
    trailer[0] = '*';
    trailer[1] = (char)('0' + size / 10);
    trailer[2] = (char)('0' + size % 10);
    trailer[3] = ':';
    for (uint8_t digit = 0; digit < 4; digit++)
        trailer[TRAILER_SIZE - 1 - digit] = "0123456789ABCDEF"[(crc >> 4 * digit) & 15];
    return crc;
}

static bool take_number(const char **text, int32_t *number)
{
    const char *at = *text;
    bool negative = *at == '-';
    if (negative)
        at++;
    uint8_t digits = 0;
    int32_t value = 0;
    for (; *at >= '0' && *at <= '9'; at++) {
        if (++digits > MAX_DIGITS)
            return false;
        value = value * 10 + (*at - '0');
    }
    *number = negative ? -value : value;
    *text = at;
    return digits > 0;
}

static bool unwrap(uint8_t size, line_frame *frame)
{
    if (size <= TRAILER_SIZE || size > MAX_LINE)
        return false;
    size -= TRAILER_SIZE;
    char expected[TRAILER_SIZE];
    frame->crc = make_trailer(expected, incoming, size);
    for (uint8_t i = 0; i < TRAILER_SIZE; i++)
        if (incoming[size + i] != expected[i])
            return false;
    for (uint8_t i = 0; i < size; i++)
        if (incoming[i] < ' ' || incoming[i] > '~')
            return false;
    incoming[size] = '\0';

    const char *at = incoming;
    int32_t sequence;
    if (!take_number(&at, &sequence) || sequence < 0 || sequence > LAST_SEQUENCE || *at != ' ')
        return false;
    frame->sequence = (uint16_t)sequence;
    frame->text = at + 1;
    return true;
}

line_status line_read(line_frame *frame)
{
    uint8_t byte;
    while (board_read(&byte)) {
        if (byte != '\n') {
            if (incoming_size < sizeof incoming)
                incoming[incoming_size++] = (char)byte;
            else
                overflowed = true;
            continue;
        }
        uint8_t size = incoming_size;
        bool whole = !overflowed;
        incoming_size = 0;
        overflowed = false;
        if (size && incoming[size - 1] == '\r')
            size--;
        if (size)
            return whole && unwrap(size, frame) ? LINE_GOOD : LINE_DAMAGED;
    }
    return LINE_NONE;
}

bool line_has_verb(const char *text, const ROM char *form)
{
    while (*form && *form != ' ')
        if (*text++ != *form++)
            return false;
    return *text == '\0' || *text == ' ';
}

static uint8_t numbers_in(char mark)
{
    return mark == '#' ? 1 : mark == '@' ? AXES : 0;
}

bool line_parse(const char *text, const ROM char *form, int32_t numbers[MAX_NUMBERS])
{
    for (; *form; form++) {
        uint8_t count = numbers_in(*form);
        if (!count && *text++ != *form)
            return false;
        for (uint8_t i = 0; i < count; i++)
            if ((i && *text++ != ',') || !take_number(&text, numbers++))
                return false;
    }
    return *text == '\0';
}

bool line_flush(void)
{
    while (outgoing_sent < outgoing_size && board_write((uint8_t)outgoing[outgoing_sent]))
        outgoing_sent++;
    return outgoing_sent == outgoing_size;
}

static void put(char letter)
{
    if (outgoing_size < MAX_LINE - TRAILER_SIZE)
        outgoing[outgoing_size++] = letter;
}

static void put_number(int32_t number)
{
    if (number < 0) {
        put('-');
        number = -number;
    }
    /* Subtraction, as 32-bit division is slow enough on an AVR to starve the steppers. */
    static const int32_t powers[MAX_DIGITS] = {
        100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1,
    };
    bool begun = false;
    for (uint8_t place = 0; place < MAX_DIGITS; place++) {
        char digit = '0';
        for (; number >= powers[place]; number -= powers[place])
            digit++;
        begun = begun || digit != '0' || place == MAX_DIGITS - 1;
        if (begun)
            put(digit);
    }
}

void line_compose(uint16_t sequence, const char *form, const char *word, const int32_t *numbers)
{
    outgoing_size = outgoing_sent = 0;
    put_number(sequence);
    put(' ');
    for (; *form; form++) {
        uint8_t count = numbers_in(*form);
        if (*form == '$')
            while (*word)
                put(*word++);
        else if (!count)
            put(*form);
        for (uint8_t i = 0; i < count; i++) {
            if (i)
                put(',');
            put_number(*numbers++);
        }
    }
    make_trailer(outgoing + outgoing_size, outgoing, outgoing_size);
    outgoing_size += TRAILER_SIZE;
    outgoing[outgoing_size++] = '\n';
}
