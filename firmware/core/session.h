/* The conversation: greeting, sequence numbers, repeats and the heartbeat. */
#pragma once

#include <stddef.h>

#include "board.h"

/* A REASON_ word, or NULL when all is well. */
typedef const char *reason;

typedef struct {
    const char *form;
    reason (*run)(const int32_t *numbers);
} command;

/* The running command has ended: report DONE, or FAIL with its reason. */
void session_finish(reason failure);
/* Send a STATE line unasked. */
void session_announce(void);

/* The device behind the conversation provides these. */
extern const command device_commands[]; /* ends with a NULL form */
void device_poll(void);
void device_millisecond(void);
void device_stop(void);
void device_hold(void);
bool device_busy(void);
const char *device_state(int32_t position[AXES]);
