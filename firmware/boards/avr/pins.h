/* Arduino pin numbers, on an Uno or a Nano. Switches close to ground. */
#pragma once

/* Both robots */
#define PIN_GRIP_SWITCH 10 /* CNC Shield: Y limit */
#define PIN_JAWS 12        /* CNC Shield: SpnEn */
#define PIN_STOP 14        /* A0; CNC Shield: Abort */

/* The stepper image */
#define PIN_X_STEP 2
#define PIN_Z_STEP 4
#define PIN_X_DIRECTION 5
#define PIN_Z_DIRECTION 7
#define PIN_STEPPERS_OFF 8
#define PIN_X_SWITCH 9
#define PIN_Z_SWITCH 11

/* The servo image */
#define PIN_BASE 3
#define PIN_SHOULDER 5
#define PIN_ELBOW 6

/* The LED images. A MAX7219's data and clock are the chip's SPI pins. */
#define PIN_BUTTON 2
#define PIN_PEG_A 3
#define PIN_PEG_B 4
#define PIN_PEG_C 5
#define PIN_WS2812_DATA 6
#define PIN_MAX7219_CS 10
#define PIN_MAX7219_DIN 11
#define PIN_MAX7219_CLK 13
