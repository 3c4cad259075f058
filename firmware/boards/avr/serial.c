#include <avr/interrupt.h>

#include "avr.h"
#include "board.h"

#define BUFFER_SIZE 128 /* a power of two */

static volatile uint8_t buffer[BUFFER_SIZE], received, consumed;

void serial_start(void)
{
    UCSR0A = _BV(U2X0);
    UBRR0 = (F_CPU / 4 / BAUD - 1) / 2;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

ISR(USART_RX_vect)
{
    uint8_t byte = UDR0, at = received;
    /* A byte with no room is lost, and its line then fails its check. */
    if ((uint8_t)(at - consumed) < BUFFER_SIZE) {
        buffer[at % BUFFER_SIZE] = byte;
        received = at + 1;
    }
}

bool board_read(uint8_t *byte)
{
    if (consumed == received)
        return false;
    *byte = buffer[consumed % BUFFER_SIZE];
    consumed++;
    return true;
}

bool board_write(uint8_t byte)
{
    if (!(UCSR0A & _BV(UDRE0)))
        return false;
    UDR0 = byte;
    return true;
}
