/* All that a sketch sees of the panel. The other files here are the firmware behind it. */
#pragma once

#include "PanelSettings.h"

/* A solver moves a tower of `disks` disks by calling moveDisk. The pegs are 'A', 'B' and 'C'. */
typedef void (*Solver)(int disks, char from, char to, char spare);

/* Call this once, from setup(). The Serial Monitor says why, if a setting cannot work. */
void startPanel(const PanelSettings &panel);

/* Call this from loop(). It calls `solver` whenever there is a tower to move. */
void runPanel(Solver solver);

/*
 * Move the top disk of a peg, and wait until it has landed. After a wrong move, or once a visitor
 * or a computer has taken over, it moves nothing until the solver is called again.
 */
void moveDisk(char from, char to);
