/* A running command is a chain of stages. Each starts something and names the stage after it. */
#pragma once

#include "session.h"

/* Follow the loaded path, but halt at once if one of `switches` is pressed. */
void robot_travel(uint8_t switches, void (*then)(void));
bool robot_met_switch(void);
void robot_wait(uint16_t ms, void (*then)(void));
void robot_finish(reason failure);
void robot_succeed(void);

/* Why no motion may start now, if there is a reason. */
reason robot_obstacle(void);
reason robot_clear(const int32_t *numbers);
reason robot_resume(const int32_t *numbers);
bool robot_homed(void);
