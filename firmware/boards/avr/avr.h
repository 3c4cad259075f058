#pragma once

void serial_start(void);
void robot_pins_start(void);
void servo_pulses_start(void);
