#include "scores.h"

#include "records.h"

#define FORMAT 0x01
#define SCORE_SIZE 2
#define SLOT_SIZE (SCORE_SIZE + RECORD_OVERHEAD)

/* Each number of disks has two slots, so a power cut during a write leaves the old best. */
_Static_assert(SCORES_AT + 2 * MAX_PANEL_DISKS * SLOT_SIZE <= STORED_SIZE, "they must all fit");

static uint8_t slot_at(uint8_t disks, uint8_t slot)
{
    return SCORES_AT + (2 * (disks - 1) + slot) * SLOT_SIZE;
}

static uint16_t score_in(uint8_t disks, uint8_t slot)
{
    uint8_t score[SCORE_SIZE];
    if (!record_load(slot_at(disks, slot), FORMAT, score, sizeof score))
        return NO_SCORE;
    return word_at(score);
}

static uint8_t better_slot(uint8_t disks)
{
    return score_in(disks, 0) < score_in(disks, 1) ? 0 : 1;
}

uint16_t scores_best(uint8_t disks)
{
    return score_in(disks, better_slot(disks));
}

void scores_offer(uint8_t disks, uint16_t moves)
{
    if (moves >= scores_best(disks))
        return;
    uint8_t score[SCORE_SIZE];
    put_word(score, moves);
    uint8_t other_slot = 1 - better_slot(disks);
    record_store(slot_at(disks, other_slot), FORMAT, score, sizeof score);
}

void scores_forget(void)
{
    for (uint8_t disks = 1; disks <= MAX_PANEL_DISKS; disks++) {
        record_erase(slot_at(disks, 0));
        record_erase(slot_at(disks, 1));
    }
}
