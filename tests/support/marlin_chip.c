/*
 * A Marlin image under simavr, on a printer with a switch at each zero, a cold nozzle and bed, no
 * SD card, and a switched gripper on the part fan's output.
 */
#include <avr_extint.h>
#include <avr_ioport.h>

#include "avr_serial.h"
#include "probe.h"

#define CYCLES_PER_TICK (HERTZ / 1000 / TICKS_PER_MS)
#define THERMISTOR 977 /* of 1023: 100 kilohms at 25 degrees, under a pull-up of 4.7 */
#define NO_CARD 0xFF
enum { SPDR = 0x4E, MCUSR = 0x54, ADCL = 0x78, ADCH };
enum { EXTRF = 0x02 };
enum { X, Y, Z, AXES };
enum { LOW, HIGH };

typedef struct {
    char port;
    int bit;
} pin;

typedef struct {
    pin step, direction, enable, endstop;
    bool forward; /* the level of `direction` that leads away from the switch */
} axis_pins;

typedef struct {
    const char *name, *chip;
    axis_pins axes[AXES];
    pin fan;
} printer_board;

static const printer_board BOARDS[] = {
    {
        .name = "melzi", /* as in an Ender-3 */
        .chip = "atmega1284p",
        .axes[X] = {{'D', 7}, {'C', 5}, {'D', 6}, {'C', 2}, LOW},
        .axes[Y] = {{'C', 6}, {'C', 7}, {'D', 6}, {'C', 3}, LOW},
        .axes[Z] = {{'B', 3}, {'B', 2}, {'A', 5}, {'C', 4}, HIGH},
        .fan = {'B', 4},
    },
    {
        .name = "ramps", /* with the directions of Marlin's default configuration */
        .chip = "atmega2560",
        .axes[X] = {{'F', 0}, {'F', 1}, {'D', 7}, {'E', 5}, HIGH},
        .axes[Y] = {{'F', 6}, {'F', 7}, {'F', 2}, {'J', 1}, LOW},
        .axes[Z] = {{'L', 3}, {'L', 1}, {'K', 0}, {'D', 3}, HIGH},
        .fan = {'H', 6},
    },
};
static const int STEPS_PER_MM[AXES] = {80, 80, 400};

int32_t open_us, shut_us; /* set by the test */

static const printer_board *board;
static avr_ioport_t *ports['L' + 1]; /* by letter */
static int32_t steps[AXES];          /* from each switch */
static avr_cycle_count_t tick_end;

static bool is_driven(pin output, bool level)
{
    avr_ioport_t *port = ports[(int)output.port];
    bool is_output = avr->data[port->r_ddr] >> output.bit & 1;
    bool is_high = avr->data[port->r_port] >> output.bit & 1;
    return is_output && is_high == level;
}

static void step_changed(avr_irq_t *irq, uint32_t high, void *parameter)
{
    intptr_t axis = (intptr_t)parameter;
    const axis_pins *pins = &board->axes[axis];
    if (high & 1 && is_driven(pins->enable, LOW))
        steps[axis] += is_driven(pins->direction, pins->forward) ? 1 : -1;
}

/* An input follows its pull-up, but an endstop grounds its own until it is pressed. */
static uint8_t read_pins(avr_t *chip, avr_io_addr_t address, void *parameter)
{
    avr_ioport_t *port = parameter;
    uint8_t levels = avr->data[port->r_port];
    for (int axis = X; axis < AXES; axis++) {
        pin endstop = board->axes[axis].endstop;
        if (endstop.port == port->name && steps[axis] > 0)
            levels &= ~(1 << endstop.bit);
    }
    return levels;
}

/* Every analog input reads so: simavr has only eight, and RAMPS uses higher ones. */
static uint8_t read_thermistor(avr_t *chip, avr_io_addr_t address, void *unused)
{
    return address == ADCL ? THERMISTOR & 0xFF : THERMISTOR >> 8;
}

static uint8_t read_card(avr_t *chip, avr_io_addr_t address, void *unused)
{
    return NO_CARD;
}

static void stay_quiet(avr_t *chip, const int level, const char *format, va_list arguments)
{
}

static void wire_pins(void)
{
    for (avr_io_t *part = avr->io_port; part; part = part->next) {
        if (!strcmp(part->kind, "port")) {
            avr_ioport_t *port = (avr_ioport_t *)part;
            ports[(int)port->name] = port;
            replace(port->r_pin, read_pins, NULL);
        }
    }
    for (intptr_t axis = X; axis < AXES; axis++) {
        pin step = board->axes[axis].step;
        avr_irq_t *irq = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(step.port), step.bit);
        avr_irq_register_notify(irq, step_changed, (void *)axis);
    }
    replace(ADCL, read_thermistor, NULL);
    replace(ADCH, read_thermistor, NULL);
    replace(SPDR, read_card, NULL);
}

void avr_restart(void)
{
    avr_reset(avr);
    avr->data[MCUSR] = EXTRF;
    avr->run_cycle_limit = CYCLES_PER_TICK; /* faster than one instruction a call */
    serial_restart();
    for (int input = 0; input < EXTINT_COUNT; input++)
        avr_extint_set_strict_lvl_trig(avr, input, 0); /* else each is polled while low */
    tick_end = avr->cycle;
}

/* Returns whether it knows the board. */
bool avr_load(uint8_t *program, int size, const char *board_name)
{
    board = NULL;
    for (size_t each = 0; each < sizeof BOARDS / sizeof *BOARDS; each++)
        if (!strcmp(BOARDS[each].name, board_name))
            board = &BOARDS[each];
    if (!board)
        return false;
    avr_global_logger_set(stay_quiet);
    avr = avr_make_mcu_by_name(board->chip);
    avr_init(avr);
    avr->frequency = HERTZ;
    avr_loadcode(avr, program, size, 0);
    memset(&probe, 0, sizeof probe);
    serial_connect();
    wire_pins();
    avr_restart();
    return true;
}

void place_axis(int axis, int micrometres)
{
    steps[axis] = micrometres * STEPS_PER_MM[axis] / 1000;
}

static int32_t micrometres(int axis)
{
    return steps[axis] * 1000 / STEPS_PER_MM[axis];
}

void chip_tick(void)
{
    for (tick_end += CYCLES_PER_TICK; avr->cycle < tick_end;)
        if (avr_run(avr) >= cpu_Done)
            abort();
    probe.now.steps[0] = micrometres(X);
    probe.now.steps[1] = micrometres(Z);
    probe.now.pulse_us[0] = micrometres(Y);
    probe.now.pulse_us[SERVO_JAWS] = is_driven(board->fan, HIGH) ? shut_us : open_us;
}
