#pragma once

#define FIRMWARE_NAME "hanoi-max7219"
#define COLOUR 0
