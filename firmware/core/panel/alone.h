/* With stored settings and no host, a panel solves there and back for ever. */
#pragma once

#include <stdbool.h>

bool alone_start(void); /* false if nothing is stored */
void alone_millisecond(void);
