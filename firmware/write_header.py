"""Print the C header that gives the firmware the host's protocol words and limits."""

import re

from hanoi_exhibit import board_limits
from hanoi_exhibit.link import protocol

print("/* Made by write_header.py. Edit the Python modules that it reads. */")
print("#pragma once")
for module in (board_limits, protocol):
    for name, value in vars(module).items():
        if name.isupper():
            print(f"#define {name} {value}")
for words in (protocol.Verb, protocol.Reply, protocol.State, protocol.Reason):
    for word in words:
        form = re.sub(r"\{\w+\}", "#", word.replace("{to}", "@"))
        print(f'#define {words.__name__.upper()}_{word.name} "{form}"')
