/*
 * An Uno, a Mega or a Leonardo under simavr, running a sketch behind the simulator's probe. Each
 * board's pins are written here from its pinout. A Leonardo's USB has no host, so it says nothing.
 */
#include <avr_extint.h>
#include <avr_ioport.h>

#include "avr_serial.h"
#include "probe.h"

#define CYCLES_PER_TICK (HERTZ / 1000 / TICKS_PER_MS)
#define WS2812_ONE_CYCLES 10 /* a pulse longer than 625 ns */
#define WS2812_LATCH_CYCLES (280 * 16)
#define PAINT 0xA5
enum { UCSR0B = 0xC1, UDRIE = 0x20 };

typedef struct {
    char port;
    int bit;
} pin;

typedef struct {
    const char *name, *mcu;
    pin buttons[BUTTON_COUNT]; /* D2 to D5 */
    pin ws2812, load, data, clock; /* D6, D10, D11 and D13 */
} pinout;

static const pinout pinouts[] = {
    {"uno", "atmega328p", {{'D', 2}, {'D', 3}, {'D', 4}, {'D', 5}},
     {'D', 6}, {'B', 2}, {'B', 3}, {'B', 5}},
    {"mega", "atmega2560", {{'E', 4}, {'E', 5}, {'G', 5}, {'E', 3}},
     {'H', 3}, {'B', 4}, {'B', 5}, {'B', 7}},
    {"leonardo", "atmega32u4", {{'D', 1}, {'D', 0}, {'D', 4}, {'C', 6}},
     {'D', 7}, {'B', 6}, {'B', 7}, {'C', 7}},
};

static const pinout *board;
static avr_cycle_count_t tick_end, ws2812_rose, ws2812_fell;
static uint8_t led_bytes[PROBE_LIGHT / 2];
static int led_bits;

static avr_ioport_t *port_of(pin wanted)
{
    avr_io_t *part = avr->io_port;
    while (strcmp(part->kind, "port") || ((avr_ioport_t *)part)->name != wanted.port)
        part = part->next;
    return (avr_ioport_t *)part;
}

static bool is_driven_high(pin wanted)
{
    avr_ioport_t *port = port_of(wanted);
    return avr->data[port->r_port] & avr->data[port->r_ddr] & 1 << wanted.bit;
}

/* An input is low unless its pull-up is on. */
static uint8_t read_pins(avr_t *chip, avr_io_addr_t address, void *parameter)
{
    avr_ioport_t *port = parameter;
    uint8_t levels = avr->data[port->r_port];
    for (int button = 0; button < BUTTON_COUNT; button++)
        if (probe.buttons & 1 << button && board->buttons[button].port == port->name)
            levels &= ~(1 << board->buttons[button].bit);
    return levels;
}

static void take_bit(bool bit)
{
    if (led_bits == 8 * sizeof led_bytes)
        return;
    led_bytes[led_bits / 8] = led_bytes[led_bits / 8] << 1 | bit;
    led_bits++;
}

static void latch_leds(void)
{
    if (led_bits)
        probe_latch(led_bytes, led_bits / 8);
    led_bits = 0;
}

static void clock_changed(avr_irq_t *irq, uint32_t high, void *unused)
{
    if (is_driven_high(board->clock))
        take_bit(is_driven_high(board->data));
}

static void load_changed(avr_irq_t *irq, uint32_t high, void *unused)
{
    if (is_driven_high(board->load))
        latch_leds();
}

static void ws2812_changed(avr_irq_t *irq, uint32_t high, void *unused)
{
    if (high & 1) {
        ws2812_rose = avr->cycle;
    } else if (ws2812_rose) {
        take_bit(avr->cycle - ws2812_rose > WS2812_ONE_CYCLES);
        ws2812_rose = 0;
        ws2812_fell = avr->cycle;
    }
}

static void watch(pin wanted, avr_irq_notify_t changed)
{
    avr_irq_register_notify(port_of(wanted)->io.irq + wanted.bit, changed, NULL);
}

/* The Arduino core sends from an interrupt, which avr_serial.h leaves out. */
static void write_control(avr_t *chip, avr_io_addr_t address, uint8_t value, void *unused)
{
    avr->data[address] = value;
}

static void ask_for_a_byte_to_send(void)
{
    bool has_room = sending_count < sizeof sending;
    if (avr->data[UCSR0B] & UDRIE && has_room && !avr->interrupts.running_ptr)
        avr_raise_interrupt(avr, &uart->udrc);
}

static void stay_quiet(avr_t *chip, const int level, const char *format, va_list arguments)
{
}

void avr_restart(void)
{
    avr_reset(avr);
    serial_restart();
    for (int interrupt = 0; interrupt < EXTINT_COUNT; interrupt++)
        avr_extint_set_strict_lvl_trig(avr, interrupt, 0); /* else a low pin is polled */
    led_bits = 0;
    ws2812_rose = 0;
    ws2812_fell = 0;
    tick_end = avr->cycle;
}

/* As an upload does, this leaves the EEPROM as it is. */
void avr_upload(uint8_t *program, int size)
{
    avr_loadcode(avr, program, size, 0);
}

void avr_make(const char *name)
{
    for (board = pinouts; strcmp(board->name, name); board++)
        continue;
    avr_global_logger_set(stay_quiet);
    avr = avr_make_mcu_by_name(board->mcu);
    avr_init(avr);
    avr->frequency = HERTZ;
    memset(avr->data + avr->ioend + 1, PAINT, avr->ramend - avr->ioend);
    memset(&probe, 0, sizeof probe);

    uart = NULL;
    if (strcmp(name, "leonardo")) {
        serial_connect();
        avr->io[AVR_DATA_TO_IO(UCSR0B)].w.c = write_control;
    }
    for (int button = 0; button < BUTTON_COUNT; button++)
        replace(port_of(board->buttons[button])->r_pin, read_pins, NULL);
    watch(board->ws2812, ws2812_changed);
    watch(board->clock, clock_changed);
    watch(board->load, load_changed);
}

void chip_tick(void)
{
    if (uart)
        ask_for_a_byte_to_send();
    for (tick_end += CYCLES_PER_TICK; avr->cycle < tick_end;)
        if (avr_run(avr) >= cpu_Done)
            abort();
    if (ws2812_fell && avr->cycle - ws2812_fell > WS2812_LATCH_CYCLES)
        latch_leds();
}

int avr_untouched_ram(void)
{
    int longest = 0;
    for (int at = avr->ioend + 1, run = 0; at <= avr->ramend; at++) {
        run = avr->data[at] == PAINT ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest;
}
