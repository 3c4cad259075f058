"""Print the C header that gives the firmware the host's protocol words, limits and colours."""

import re

from hanoi_exhibit.protocol import words
from hanoi_exhibit.rig import board_limits, palette

print("/* Made by write_header.py. Edit the Python modules that it reads. */")
print("#pragma once")
for module in (board_limits, words):
    for name, value in vars(module).items():
        if name.isupper():
            print(f"#define {name} {value}")
for group in (words.Verb, words.Reply, words.State, words.Motion, words.Reason):
    for word in group:
        form = re.sub(r"\{\w+\}", "#", word.replace("{to}", "@"))
        print(f'#define {group.__name__.upper()}_{word.name} "{form}"')
for name, colours in (("DISK_LIGHTS", palette.DISK_COLOURS), ("PEG_LIGHT", [palette.PEG_COLOUR])):
    lights = ("{{{}, {}, {}}}".format(*palette.light_of(colour)) for colour in colours)
    print(f"#define {name} {', '.join(lights)}")
