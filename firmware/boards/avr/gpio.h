/* With a constant pin, each of these compiles to one instruction. */
#pragma once

#include <avr/io.h>

#include "pins.h"

#define REGISTER(kind, pin) (*((pin) < 8 ? &kind##D : (pin) < 14 ? &kind##B : &kind##C))
#define MASK(pin) (1u << ((pin) < 8 ? (pin) : (pin) < 14 ? (pin) - 8 : (pin) - 14))

#define set_high(pin) (REGISTER(PORT, pin) |= MASK(pin))
#define set_low(pin) (REGISTER(PORT, pin) &= (uint8_t)~MASK(pin))
#define set_level(pin, high) ((high) ? set_high(pin) : set_low(pin))
#define make_output(pin) (REGISTER(DDR, pin) |= MASK(pin))
#define pull_up(pin) set_high(pin)
#define is_low(pin) (!(REGISTER(PIN, pin) & MASK(pin)))
