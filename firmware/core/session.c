#include "session.h"

#include "line.h"

volatile uint8_t core_clock_ms;

static uint16_t boot_number;
static uint16_t silence_left; /* ms; zero while no host is being watched */
static uint8_t clock_seen;
static bool greeting_due, reply_due, state_due, quiet;

/* The newest numbered command, kept so that a repeat gets its reply again and does nothing. */
static struct {
    uint16_t sequence, crc;
    const char *form;
    const char *word;
    int32_t numbers[MAX_NUMBERS];
} last;

int32_t *session_reply(const char *form, const char *word)
{
    last.form = form;
    last.word = word;
    reply_due = true;
    return last.numbers;
}

static void refuse(uint16_t sequence, reason why)
{
    line_compose(sequence, REPLY_ERR " $", why, NULL);
}

static reason run(const char *text)
{
    int32_t numbers[MAX_NUMBERS];
    for (const ROM command *known = device_commands; known->run; known++)
        if (line_has_verb(text, known->form))
            return line_parse(text, known->form, numbers) ? known->run(numbers) : REASON_SYNTAX;
    return REASON_UNKNOWN;
}

static void take_numbered(const line_frame *frame)
{
    if (frame->sequence == last.sequence && frame->crc == last.crc) {
        reply_due = true;
    } else if (frame->sequence != last.sequence % LAST_SEQUENCE + 1) {
        refuse(frame->sequence, REASON_SEQUENCE);
    } else if (device_busy()) {
        refuse(frame->sequence, REASON_BUSY);
    } else {
        last.sequence = frame->sequence;
        last.crc = frame->crc;
        session_reply(REPLY_OK, NULL);
        reason why = run(frame->text);
        if (why)
            session_reply(REPLY_ERR " $", why);
    }
}

/* These are safe to repeat and to receive at any time, so they need no number. */
static void take_unnumbered(const char *text)
{
    static const ROM char hello[] = VERB_HELLO, ping[] = VERB_PING, stop[] = VERB_STOP;
    if (line_has_verb(text, hello)) {
        greeting_due = true;
    } else if (line_has_verb(text, ping)) {
        state_due = true;
    } else if (line_has_verb(text, stop)) {
        device_stop();
        state_due = true;
    } else {
        refuse(0, REASON_UNKNOWN);
    }
}

static void listen(void)
{
    line_frame frame;
    line_status status = line_read(&frame);
    quiet = status == LINE_NONE;
    if (status == LINE_DAMAGED)
        refuse(0, REASON_DAMAGED);
    if (BOARD_LOSES_BYTES && status == LINE_DAMAGED && silence_left)
        silence_left = SILENCE_MS; /* the damage is the board's own, and the host is still there */
    if (status != LINE_GOOD)
        return;
    if (frame.sequence)
        take_numbered(&frame);
    else
        take_unnumbered(frame.text);
    if (last.sequence)
        silence_left = SILENCE_MS;
}

/* One line at a time, and nothing is read while one is owed: a flood cannot stall the motors. */
static void converse(void)
{
    int32_t numbers[MAX_NUMBERS];
    quiet = false;
    if (!line_flush())
        return;
    if (greeting_due) {
        greeting_due = false;
        numbers[0] = LEVEL;
        numbers[1] = boot_number;
        numbers[2] = last.sequence;
        line_compose(0, REPLY_HELLO " $ level=# boot=# last=#", FIRMWARE_NAME, numbers);
    } else if (reply_due) {
        reply_due = false;
        line_compose(last.sequence, last.form, last.word, last.numbers);
    } else if (state_due) {
        state_due = false;
        const char *state = device_state(numbers);
        line_compose(0, REPLY_STATE " $ at=@", state, numbers);
    } else {
        listen();
    }
}

void session_finish(reason failure)
{
    session_reply(failure ? REPLY_FAIL " $" : REPLY_DONE, failure);
}

void session_announce(void)
{
    state_due = true;
}

bool session_quiet(void)
{
    return quiet;
}

void core_start(uint16_t boot)
{
    boot_number = boot;
    greeting_due = true;
}

void core_poll(void)
{
    /* Every timer counts down, so no clock can wrap. */
    for (; clock_seen != core_clock_ms; clock_seen++) {
        device_millisecond();
        if (silence_left && !--silence_left)
            device_hold();
    }
    device_poll();
    converse();
}
