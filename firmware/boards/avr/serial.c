#include <avr/interrupt.h>

#include "avr.h"
#include "board.h"

volatile uint8_t serial_ring[256], serial_received, serial_consumed;

void serial_start(void)
{
    UCSR0A = _BV(U2X0);
    UBRR0 = (F_CPU / 4 / BAUD - 1) / 2;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

ISR(USART_RX_vect)
{
    uint8_t byte = UDR0, at = serial_received;
    /* A byte with no room is lost, and its line then fails its check. */
    if ((uint8_t)(at + 1) != serial_consumed) {
        serial_ring[at] = byte;
        serial_received = at + 1;
    }
}

bool board_read(uint8_t *byte)
{
    if (serial_consumed == serial_received)
        return false;
    *byte = serial_ring[serial_consumed];
    serial_consumed++;
    return true;
}

bool board_write(uint8_t byte)
{
    if (!(UCSR0A & _BV(UDRE0)))
        return false;
    UDR0 = byte;
    return true;
}
