/*
 * An AVR's first UART, in place of simavr's, for firmware that sends by polling. It has the chip's
 * three bytes of buffering and ten bits a byte, and spoils bytes if the two ends' rates differ.
 */
#pragma once

#include <stdlib.h>
#include <string.h>

#include <avr_uart.h>
#include <sim_avr.h>

#include "probe.h"

#define HERTZ 16000000
enum { UCSR0A = 0xC0, UBRR0L = 0xC4, UBRR0H, UDR0 };
enum { U2X = 0x02, UDRE = 0x20, RXC = 0x80 };

int32_t host_baud; /* set by the tests: 0 is whichever rate the chip has */
int32_t overruns;  /* read by the tests */

static avr_t *avr;
static avr_uart_t *uart;
static uint8_t received[3], received_count, sending[2], sending_count, uart_mode;

static avr_cycle_count_t cycles_per_byte(void)
{
    return 10 * (uart_mode & U2X ? 8 : 16) * ((avr->data[UBRR0H] << 8 | avr->data[UBRR0L]) + 1);
}

static uint8_t over_the_wire(uint8_t byte)
{
    if (!host_baud)
        return byte;
    int baud = HERTZ * 10 / cycles_per_byte();
    return abs(baud - host_baud) < host_baud * 3 / 100 ? byte : ~byte;
}

void chip_receive(uint8_t byte)
{
    if (!avr_regbit_get(avr, uart->rxen))
        return;
    if (received_count == sizeof received) {
        overruns++;
        return;
    }
    received[received_count++] = over_the_wire(byte);
    avr_raise_interrupt(avr, &uart->rxc);
}

static uint8_t read_data(avr_t *chip, avr_io_addr_t address, void *unused)
{
    uint8_t byte = received[0];
    if (received_count)
        memmove(received, received + 1, --received_count);
    if (received_count)
        avr_raise_interrupt(avr, &uart->rxc);
    else
        avr_clear_interrupt(avr, &uart->rxc);
    return byte;
}

static avr_cycle_count_t byte_sent(avr_t *chip, avr_cycle_count_t when, void *unused)
{
    probe_hear(over_the_wire(sending[0]));
    sending[0] = sending[1];
    return --sending_count ? when + cycles_per_byte() : 0;
}

static void write_data(avr_t *chip, avr_io_addr_t address, uint8_t byte, void *unused)
{
    if (sending_count == sizeof sending || !avr_regbit_get(avr, uart->txen))
        return;
    sending[sending_count++] = byte;
    if (sending_count == 1)
        avr_cycle_timer_register(avr, cycles_per_byte(), byte_sent, NULL);
}

static uint8_t read_status(avr_t *chip, avr_io_addr_t address, void *unused)
{
    return uart_mode | (received_count ? RXC : 0) | (sending_count < sizeof sending ? UDRE : 0);
}

static void write_status(avr_t *chip, avr_io_addr_t address, uint8_t value, void *unused)
{
    uart_mode = value & U2X;
}

static void replace(avr_io_addr_t address, avr_io_read_t read, avr_io_write_t write)
{
    avr->io[AVR_DATA_TO_IO(address)].r.c = read;
    if (write)
        avr->io[AVR_DATA_TO_IO(address)].w.c = write;
}

static void serial_connect(void)
{
    for (avr_io_t *part = avr->io_port; part; part = part->next)
        if (!strcmp(part->kind, "uart") && ((avr_uart_t *)part)->name == '0')
            uart = (avr_uart_t *)part;
    replace(UDR0, read_data, write_data);
    replace(UCSR0A, read_status, write_status);
    host_baud = BAUD;
    overruns = 0;
}

static void serial_restart(void)
{
    uart_mode = 0;
    received_count = 0;
    sending_count = 0;
}
