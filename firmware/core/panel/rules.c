#include "rules.h"

uint8_t top_disk(const scene *towers, uint8_t peg)
{
    for (uint8_t disk = 1; disk <= towers->disks; disk++)
        if (towers->peg_of[disk - 1] == peg)
            return disk;
    return 0;
}

bool fits_on(const scene *towers, uint8_t disk, uint8_t peg)
{
    uint8_t below = top_disk(towers, peg);
    return disk && (!below || disk < below);
}

/*
 * This is the recursion, followed to its first move. Before a disk can go to its goal, every
 * smaller one must be on the third peg. So that peg becomes the goal of the next smaller disk.
 */
move next_move_to(const scene *towers, uint8_t goal)
{
    move first = {0};
    for (uint8_t disk = towers->disks; disk; disk--) {
        uint8_t peg = towers->peg_of[disk - 1];
        if (peg != goal) {
            first = (move){disk, goal};
            goal = PEG_A + PEG_B + PEG_C - peg - goal;
        }
    }
    return first;
}
