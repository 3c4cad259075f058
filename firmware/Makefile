# make          build the images in build/
# make install  copy them into the Python package
# make check    fail unless the package holds exactly these bytes

PYTHON ?= python3
PACKAGE := ../controller/hanoi_exhibit
IMAGES := stepper.hex servo.hex stepper.wasm servo.wasm

ROBOT := $(addprefix core/,line.c session.c tick.c path.c robot.c commands.c)
stepper_CORE := $(ROBOT) core/steppers.c core/homing.c
stepper_FLAGS := -DSTEPPERS=1 -DAXES=2
servo_CORE := $(ROBOT) core/servos.c
servo_FLAGS := -DSTEPPERS=0 -DAXES=3

AVR := $(sort $(wildcard boards/avr/*.c))
WASM := $(sort $(wildcard boards/wasm/*.c))
INPUTS := $(wildcard core/* boards/*/*) build/protocol.h Makefile

CFLAGS = -std=gnu11 -ffreestanding -Wall -Wextra -Wshadow -Wstrict-prototypes -Werror \
	-Icore -Ibuild $($*_FLAGS) -DFIRMWARE_NAME='"hanoi-$*"'

.PHONY: all install check clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(addprefix build/,$(IMAGES))

build/protocol.h: write_header.py $(PACKAGE)/board_limits.py $(PACKAGE)/link/protocol.py
	mkdir -p build
	PYTHONPATH=../controller $(PYTHON) write_header.py > $@

build/%.elf: $(INPUTS)
	avr-gcc $(CFLAGS) -mmcu=atmega328p -DF_CPU=16000000UL -O2 -flto -Wl,--gc-sections \
		$($*_CORE) $(AVR) -o $@

build/%.hex: build/%.elf
	avr-objcopy -O ihex -j .text -j .data $< $@

# No C library is linked, so the core cannot come to depend on one.
build/%.wasm: $(INPUTS)
	$(PYTHON) -m ziglang cc $(CFLAGS) -target wasm32-freestanding -O2 -flto -nostdlib -s \
		-Wl,--no-entry -Wl,--export=probe_address,--export=probe_size,--export=probe_run \
		$($*_CORE) $(WASM) -o $@

install: all
	install -m 644 $(addprefix build/,$(IMAGES)) $(PACKAGE)/data/firmware/

check: all
	for image in $(IMAGES); do cmp build/$$image $(PACKAGE)/data/firmware/$$image || exit 1; done

clean:
	rm -rf build
