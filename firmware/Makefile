# make          build the images in build/
# make install  copy them into the Python package
# make check    fail unless the package holds exactly these bytes

PYTHON ?= python3
PACKAGE := ../controller/hanoi_exhibit
IMAGES := $(foreach name,stepper servo ws2812 max7219,$(name).hex $(name).wasm) wled.wasm sketch.zip

ROBOT := $(addprefix core/robot/,tick.c path.c record.c robot.c commands.c)
PANEL := $(addprefix core/panel/,records.c settings.c scores.c wiring.c canvas.c scene.c score_page.c \
	acts.c rules.c buttons.c presses.c reports.c game.c alone.c commands.c)

# For each image: its flags, its part of the core, and its part of each board.
stepper_FLAGS := -DSTEPPERS=1 -DAXES=2
stepper_CORE := $(ROBOT) core/robot/steppers.c core/robot/homing.c
servo_FLAGS := -DSTEPPERS=0 -DAXES=3
servo_CORE := $(ROBOT) core/robot/servos.c
stepper_AVR := robot_pins.c servo_pulses.c
servo_AVR := $(stepper_AVR)
stepper_WASM := robot_pins.c
servo_WASM := robot_pins.c

ws2812_FLAGS := -DCOLOUR=1 -DAXES=1
ws2812_CORE := $(PANEL) core/panel/ws2812.c
max7219_FLAGS := -DCOLOUR=0 -DAXES=1
max7219_CORE := $(PANEL) core/panel/max7219.c
ws2812_AVR := panel_pins.c ../fixed_canvas.c ws2812_bits.c
max7219_AVR := panel_pins.c ../fixed_canvas.c max7219_spi.c
ws2812_WASM := panel_pins.c ../fixed_canvas.c
max7219_WASM := $(ws2812_WASM)

# This one draws on the host, so it may have more pixels than an Uno has room for.
wled_FLAGS := $(ws2812_FLAGS) -DBOARD_PIXELS=MAX_WLED_PIXELS
wled_CORE := $(ws2812_CORE)
wled_WASM := $(ws2812_WASM)

CORE = core/line.c core/session.c $($*_CORE)
AVR = $(addprefix boards/avr/,main.c serial.c $($*_AVR))
WASM = $(addprefix boards/wasm/,board.c probe.c $($*_WASM))
SKETCH := $(wildcard core/*.[ch] core/panel/* boards/arduino/*.* boards/arduino/*/*)
INPUTS := $(wildcard core/*.[ch] core/*/* boards/*.c boards/avr/* boards/wasm/*) build/protocol.h Makefile

CFLAGS = -std=gnu11 -ffreestanding -Wall -Wextra -Wshadow -Wstrict-prototypes -Werror \
	-Icore -Ibuild $($*_FLAGS) -DFIRMWARE_NAME='"hanoi-$*"'

.PHONY: all install check clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(addprefix build/,$(IMAGES))

build/protocol.h: write_header.py $(addprefix $(PACKAGE)/,rig/board_limits.py rig/palette.py protocol/words.py)
	mkdir -p build
	PYTHONPATH=../controller $(PYTHON) write_header.py > $@

build/%.elf: $(INPUTS)
	avr-gcc $(CFLAGS) -mmcu=atmega328p -DF_CPU=16000000UL -DROM=__flash -O2 -flto \
		-Wl,--gc-sections $(CORE) $(AVR) -o $@

build/%.hex: build/%.elf
	avr-objcopy -O ihex -j .text -j .data $< $@

# No C library is linked, so the core cannot come to depend on one. Nothing interrupts the
# simulated chip, so `volatile` would only slow it.
build/%.wasm: $(INPUTS)
	$(PYTHON) -m ziglang cc $(CFLAGS) -target wasm32-freestanding -O2 -flto -nostdlib -s -Dvolatile= \
		-Wl,--no-entry -Wl,--export=probe_address,--export=probe_size,--export=probe_run \
		$(CORE) $(WASM) -o $@

# The Arduino IDE compiles this one, so it holds sources.
build/sketch.zip: write_sketch_zip.py build/protocol.h $(SKETCH) Makefile
	PYTHONPATH=../controller $(PYTHON) write_sketch_zip.py $@ build/protocol.h $(SKETCH)

install: all
	install -m 644 $(addprefix build/,$(IMAGES)) $(PACKAGE)/data/firmware/

check: all
	for image in $(IMAGES); do cmp build/$$image $(PACKAGE)/data/firmware/$$image || exit 1; done

clean:
	rm -rf build
