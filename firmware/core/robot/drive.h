/* The motors. An image links one drive: steppers.c with homing.c, or servos.c. */
#pragma once

#include "session.h"

/* Motion arrives in slices: how far each axis goes in one millisecond, in FINE units. */
bool drive_has_room(void);
void drive_push(const int16_t slice[AXES]);
bool drive_idle(void);
/* Discard waiting slices. Only at rest, or while tick_tripped keeps the interrupt away. */
void drive_reset(void);
uint8_t drive_tick(bool new_millisecond);

/* Motion was cut short: mark any axis whose position that makes doubtful. */
void drive_interrupted(void);

/* The command that finds an axis, given its numbers with a valid axis first. */
#if STEPPERS
#define DRIVE_HOME_VERB VERB_HOME
#else
#define DRIVE_HOME_VERB VERB_WAKE
#endif
reason drive_home(const int32_t *numbers);
