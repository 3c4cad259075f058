#include "settings.h"

#include "records.h"

/* Flashing keeps the EEPROM, so each image has its own format numbers. */
#define FORMAT (COLOUR ? 0x01 : 0x81)

/* The record holds panel_settings, with nothing between its fields. */
#define BYTE_FIELDS 11 /* from width to level */
enum { LIMIT_MA_AT = BYTE_FIELDS, DISKS_AT = LIMIT_MA_AT + 2, MOVE_MS_AT, RECORD_SIZE = MOVE_MS_AT + 2 };

_Static_assert(offsetof(panel_settings, level) == BYTE_FIELDS - 1, "that changes the format");
_Static_assert(sizeof disk_lights == 24, "that changes the format");

panel_settings settings;
light disk_lights[MAX_PANEL_DISKS] = {DISK_LIGHTS};
uint8_t peg_count = 3;

uint16_t pixel_count(void)
{
    return (uint16_t)settings.width * settings.height;
}

uint8_t channel_count(void)
{
    return settings.order[3] ? 4 : 3;
}

uint8_t most_disks(void)
{
    uint8_t most = settings.height < MAX_PANEL_DISKS ? settings.height : MAX_PANEL_DISKS;
    uint8_t widths = settings.width / peg_count / 2;
    return !COLOUR && widths < most ? widths : most;
}

void use_usual_colours(void)
{
    static const ROM light usual[MAX_PANEL_DISKS] = {DISK_LIGHTS};
    for (uint8_t disk = 0; disk < MAX_PANEL_DISKS; disk++)
        disk_lights[disk] = usual[disk];
}

void settings_store(void)
{
    uint8_t record[RECORD_SIZE];
    for (uint8_t field = 0; field < BYTE_FIELDS; field++)
        record[field] = ((uint8_t *)&settings)[field];
    put_word(record + LIMIT_MA_AT, settings.limit_ma);
    record[DISKS_AT] = settings.disks;
    put_word(record + MOVE_MS_AT, settings.move_ms);
    record_store(SETTINGS_AT, FORMAT, record, sizeof record);
    if (COLOUR)
        record_store(COLOURS_AT, FORMAT, disk_lights, sizeof disk_lights);
}

bool settings_load(void)
{
    uint8_t record[RECORD_SIZE];
    if (!record_load(SETTINGS_AT, FORMAT, record, sizeof record))
        return false;
    for (uint8_t field = 0; field < BYTE_FIELDS; field++)
        ((uint8_t *)&settings)[field] = record[field];
    settings.limit_ma = word_at(record + LIMIT_MA_AT);
    settings.disks = record[DISKS_AT];
    settings.move_ms = word_at(record + MOVE_MS_AT);
    if (!record_load(COLOURS_AT, FORMAT, disk_lights, sizeof disk_lights))
        use_usual_colours();
    return true;
}
