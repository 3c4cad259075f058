/*
 * An ATmega328P under simavr, behind the simulator's probe. Pin numbers are written here again on
 * purpose, from the CNC Shield's layout, so that a wrong pin in the firmware fails a test.
 *
 * simavr 1.6 flatters firmware, so: the UART is replaced; entering an interrupt costs four
 * cycles; and inputs are read here, low unless their pull-up is on.
 */
#include <stdlib.h>
#include <string.h>

#include <avr_eeprom.h>
#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_spi.h>
#include <sim_avr.h>
#include <sim_core.h>

#include "avr_serial.h"
#include "probe.h"

#define CYCLES_PER_TICK (HERTZ / 1000 / TICKS_PER_MS)
#define RAM_START 0x100
#define PAINT 0xA5
enum { PINB = 0x23, DDRB, PORTB, PINC, DDRC, PORTC, PIND, DDRD, PORTD };
enum { MCUSR = 0x54, EXTRF = 0x02 };
enum { WDTCSR = 0x60, WDIE = 0x40, WDIF = 0x80 };

/* Read by the tests. Times are in cycles. */
int32_t bad_pulses, shortest_step_pulse, shortest_direction_setup;

static avr_cycle_count_t tick_end;
static avr_cycle_count_t step_rose[PROBE_STEPPERS], turned[PROBE_STEPPERS];
static avr_cycle_count_t servo_rose[SERVO_CHANNELS];

static uint8_t read_pins(avr_t *chip, avr_io_addr_t address, void *unused)
{
    uint8_t grounded = probe.stop_switch; /* A0 */
    if (address == PINB)                  /* D9, D10, D11 */
        grounded = probe.home_switch[0] << 1 | probe.grip_switch << 2 | probe.home_switch[1] << 3;
    if (address == PIND) /* D2, and then the pegs' D3, D4 and D5 */
        grounded = probe.buttons << 2;
    return avr->data[address + PORTB - PINB] & ~grounded;
}

static void keep_shortest(int32_t *shortest, avr_cycle_count_t since)
{
    if (avr->cycle - since < (avr_cycle_count_t)*shortest)
        *shortest = avr->cycle - since;
}

static void step_changed(avr_irq_t *pin, uint32_t high, void *parameter)
{
    intptr_t axis = (intptr_t)parameter;
    bool enabled = avr->data[DDRB] & 1 && !(avr->data[PORTB] & 1); /* D8 */
    if (!enabled || !(avr->data[DDRD] & 1 << pin->irq))
        return;
    if (high & 1) {
        step_rose[axis] = avr->cycle;
        keep_shortest(&shortest_direction_setup, turned[axis]);
        uint8_t direction = 1 << (pin->irq + 3); /* D5 for D2, and D7 for D4 */
        probe.now.steps[axis] += avr->data[PORTD] & avr->data[DDRD] & direction ? 1 : -1;
    } else {
        keep_shortest(&shortest_step_pulse, step_rose[axis]);
    }
}

static void direction_changed(avr_irq_t *pin, uint32_t high, void *axis)
{
    turned[(intptr_t)axis] = avr->cycle;
}

static void servo_changed(avr_irq_t *pin, uint32_t high, void *parameter)
{
    intptr_t channel = (intptr_t)parameter;
    bool driven = avr->data[channel == SERVO_JAWS ? DDRB : DDRD] & 1 << pin->irq;
    if (!(high & 1) && servo_rose[channel])
        probe.now.pulse_us[channel] = (avr->cycle - servo_rose[channel] + 8) / 16;
    servo_rose[channel] = high & 1 && driven ? avr->cycle : 0;
}

static uint8_t led_bytes[PROBE_LIGHT / 2];
static int led_bits;
static avr_cycle_count_t data_rose, data_fell;
static bool last_bit;

static bool lasted(avr_cycle_count_t since, int nanoseconds)
{
    return abs((int)(avr->cycle - since) * 1000 / 16 - nanoseconds) <= 150;
}

/* The WS2812B's datasheet: high and low for 400 and 850 ns, or 800 and 450, each within 150. */
static void ws2812_changed(avr_irq_t *pin, uint32_t high, void *unused)
{
    if (high & 1) {
        bad_pulses += led_bits && !lasted(data_fell, last_bit ? 450 : 850);
        data_rose = avr->data[DDRD] & 1 << pin->irq ? avr->cycle : 0;
    } else if (data_rose && led_bits < 8 * (int)sizeof led_bytes) {
        last_bit = lasted(data_rose, 800);
        bad_pulses += !last_bit && !lasted(data_rose, 400);
        led_bytes[led_bits / 8] = led_bytes[led_bits / 8] << 1 | last_bit;
        led_bits++;
        data_fell = avr->cycle;
        data_rose = 0;
    }
}

static void latch_leds(void)
{
    bad_pulses += led_bits % 8;
    if (led_bits)
        probe_latch(led_bytes, led_bits / 8);
    led_bits = 0;
}

/* simavr's SPI has bytes, but no clock edges. */
static void spi_sent(avr_irq_t *irq, uint32_t byte, void *unused)
{
    bool selected_and_driven = !(avr->data[PORTB] & 0x04) && (avr->data[DDRB] & 0x2C) == 0x2C;
    if (selected_and_driven && led_bits < 8 * (int)sizeof led_bytes) {
        led_bytes[led_bits / 8] = byte;
        led_bits += 8;
    }
}

static void select_changed(avr_irq_t *pin, uint32_t high, void *unused)
{
    if (high & 1)
        latch_leds();
}

static void interrupt_entered(avr_irq_t *irq, uint32_t vector, void *unused)
{
    if (vector)
        avr->cycle += 4;
}

static void watch(char port, int bit, avr_irq_notify_t changed, intptr_t parameter)
{
    avr_irq_t *pin = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), bit);
    avr_irq_register_notify(pin, changed, (void *)parameter);
}

static void stay_quiet(avr_t *chip, const int level, const char *format, va_list arguments)
{
}

void avr_write_eeprom(uint8_t *bytes, int size)
{
    avr_eeprom_desc_t contents = {.ee = bytes, .offset = 0, .size = size};
    avr_ioctl(avr, AVR_IOCTL_EEPROM_SET, &contents);
}

void avr_restart(void)
{
    avr_reset(avr);
    avr->data[MCUSR] = EXTRF;
    serial_restart();
    avr_extint_set_strict_lvl_trig(avr, 0, 0); /* else D2 and D3 are polled while low */
    avr_extint_set_strict_lvl_trig(avr, 1, 0);
    led_bits = data_rose = data_fell = 0;
    memset(servo_rose, 0, sizeof servo_rose);
    tick_end = avr->cycle;
}

void avr_load(uint8_t *program, int size, const char *image)
{
    avr_global_logger_set(stay_quiet);
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = HERTZ;
    avr_loadcode(avr, program, size, 0);
    memset(avr->data + RAM_START, PAINT, avr->ramend + 1 - RAM_START);
    memset(&probe, 0, sizeof probe);
    bad_pulses = 0;
    shortest_step_pulse = shortest_direction_setup = INT32_MAX;

    serial_connect();
    replace(PINB, read_pins, NULL);
    replace(PINC, read_pins, NULL);
    replace(PIND, read_pins, NULL);
    avr_irq_register_notify(avr_get_interrupt_irq(avr, AVR_INT_ANY) + AVR_INT_IRQ_RUNNING,
                            interrupt_entered, NULL);
    watch('B', 4, servo_changed, SERVO_JAWS);
    if (!strcmp(image, "ws2812")) {
        watch('D', 6, ws2812_changed, 0);
    } else if (!strcmp(image, "max7219")) {
        watch('B', 2, select_changed, 0);
        avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_SPI_GETIRQ(0), SPI_IRQ_OUTPUT),
                                spi_sent, NULL);
    } else if (!strcmp(image, "stepper")) {
        watch('D', 2, step_changed, 0);
        watch('D', 4, step_changed, 1);
        watch('D', 5, direction_changed, 0);
        watch('D', 7, direction_changed, 1);
    } else {
        watch('D', 3, servo_changed, 0);
        watch('D', 5, servo_changed, 1);
        watch('D', 6, servo_changed, 2);
    }
    avr_restart();
}

uint8_t *avr_flash(void)
{
    return avr->flash;
}

void avr_start_at(int address)
{
    avr->reset_pc = address;
}

/* Also shifts the probe's ticks against the firmware's, when called between runs. */
void avr_run_cycles(int cycles)
{
    for (tick_end += cycles; avr->cycle < tick_end;)
        if (avr_run(avr) >= cpu_Done)
            abort();
}

void chip_tick(void)
{
    /* The chip resets at the next time-out if the watchdog's interrupt is never taken. */
    if (avr->data[WDTCSR] & WDIF && !avr->sreg[S_I] && !avr->interrupts.running_ptr)
        avr->data[WDTCSR] &= ~WDIE;
    avr_run_cycles(CYCLES_PER_TICK);
    if (data_fell && avr->cycle - data_fell > 280 * 16)
        latch_leds();
}

int avr_untouched_ram(void)
{
    int longest = 0;
    for (int at = RAM_START, run = 0; at <= avr->ramend; at++) {
        run = avr->data[at] == PAINT ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest;
}

/* Trap the main loop in a jump to itself, at the end of flash. */
void avr_hang(bool interrupts)
{
    while (!avr->sreg[S_I] || avr->interrupts.running_ptr)
        avr_run(avr);
    avr->pc = avr->flashend - 3;
    avr->flash[avr->pc] = 0xFF;
    avr->flash[avr->pc + 1] = 0xCF;
    avr_sreg_set(avr, S_I, interrupts);
}
