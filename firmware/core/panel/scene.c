#include "scene.h"

#define MAX_SPARKS 16 /* each takes two inks */
#define SHAKES 2

static const light peg_light = PEG_LIGHT;

static struct {
    uint8_t disks;
    uint8_t left, pitch;       /* of the widest disk on the first peg, and from peg to peg */
    uint8_t widest, widths;
    uint8_t step;              /* on each side, from one width to the next */
    uint8_t thickness, floor, flight; /* in rows */
    bool pegs, lamps;
} layout;

static uint8_t greatest(uint8_t one, uint8_t other)
{
    return one > other ? one : other;
}

static void lay_out_columns(uint8_t disks)
{
    uint8_t slot = settings.width / peg_count, odd = (slot - 1) | 1;
    /* Without colour a disk must be wider than its peg, or else the pegs go. */
    layout.pegs = COLOUR || disks <= odd / 2;
    layout.widest = layout.pegs ? odd : slot & 0xFE;
    layout.widths = least(disks, (layout.widest + 1) / 2);
    layout.step = greatest(1, layout.widest / (uint8_t)(2 * disks + 2));
    layout.pitch = (settings.width - slot) / (peg_count - 1);
    layout.left = (settings.width - layout.widest - (peg_count - 1) * layout.pitch) / 2;
}

static bool take_rows(uint8_t *spare, uint8_t rows)
{
    if (*spare < rows)
        return false;
    *spare -= rows;
    return true;
}

static uint8_t thickest_disk(void)
{
    if (layout.widest == 1) /* upright strips */
        return greatest(8, settings.height / 10);
    return layout.widest < 9 ? 2 : layout.widest / 3;
}

static void lay_out_rows(uint8_t disks)
{
    uint8_t fits = settings.height > 2 ? (settings.height - 2) / (disks + 1) : 0;
    layout.thickness = fits ? least(fits, thickest_disk()) : 1;
    /* Spare rows go first to a gap over the full tower, then to the lamps, then to a base. */
    uint8_t spare = settings.height - disks * layout.thickness;
    take_rows(&spare, layout.thickness);
    layout.lamps = layout.widest > 1 && settings.width >= 2 * disks && take_rows(&spare, 1);
    layout.floor = COLOUR && layout.widest > 1 && take_rows(&spare, 1);
    uint8_t above = layout.lamps ? 1 + take_rows(&spare, 1) : 0;
    layout.flight = settings.height - above - layout.thickness;
}

/* With more disks than widths, neighbours share one, and their colours tell them apart. */
static uint8_t width_of(uint8_t disk)
{
    return layout.widest - 2 * layout.step * ((layout.disks - disk) * layout.widths / layout.disks);
}

static uint8_t left_of(uint8_t width, uint8_t peg)
{
    return layout.left + peg * layout.pitch + (layout.widest - width) / 2;
}

/* From one pixel to another, in 256ths, starting and ending gently. */
static uint16_t eased(uint8_t from, uint8_t to, uint16_t elapsed, uint16_t duration)
{
    int32_t t = (int32_t)elapsed * WHOLE / duration;
    int32_t share = (t * t >> 8) * (3 * WHOLE - 2 * t) >> 16;
    return (uint16_t)(from * 256L + (to - from) * share / (WHOLE / 256));
}

/* How far a shaking disk is from its place, in 256ths of a pixel. */
static uint16_t shaken(uint16_t progress)
{
    uint16_t half = WHOLE / SHAKES / 2, phase = progress % (2 * half);
    return eased(0, layout.step, phase < half ? phase : 2 * half - phase, half);
}

static void draw_flight(const scene *shown, const uint8_t tops[MAX_PANEL_PEGS], uint16_t progress)
{
    uint16_t flight = shown->flight;
    uint8_t width = width_of(shown->flying), source = shown->peg_of[shown->flying - 1];
    uint8_t from = left_of(width, source), to = left_of(width, shown->target);
    uint16_t x = from * 256u, y = layout.flight * 256u;
    if (flight < LIFTED) {
        y = eased(tops[source], layout.flight, flight, LIFTED);
    } else if (flight < WHOLE - LIFTED) {
        x = eased(from, to, flight - LIFTED, WHOLE - 2 * LIFTED);
    } else {
        x = to * 256u;
        y = eased(tops[shown->target], layout.flight, WHOLE - flight, LIFTED);
    }
    /* It shakes toward the middle, so as to stay on the panel. On a strip it can only go down. */
    if (shown->effect == SHAKING && layout.widest == 1)
        y -= least(1, layout.flight) * shaken(progress);
    else if (shown->effect == SHAKING)
        x = shown->target ? x - shaken(progress) : x + shaken(progress);
    canvas_glide(x, y, width, layout.thickness, disk_lights[shown->flying - 1]);
}

static uint8_t rightmost_lamp(void)
{
    return (settings.width + 2 * layout.disks - 3) / 2;
}

static uint8_t lamp_count(const scene *shown)
{
    if (!layout.lamps)
        return 0;
    return shown->has_spare_lamps ? least(MAX_PANEL_DISKS, rightmost_lamp() / 2 + 1) : layout.disks;
}

/* One bit a disk, in its colour: in a perfect game, the lamp that comes on names the next disk. */
static void draw_lamps(const scene *shown)
{
    uint8_t right = rightmost_lamp(), lamps = lamp_count(shown);
    for (uint8_t bit = 0; bit < lamps; bit++) {
        bool on = shown->count >> bit & 1;
        if (on || (COLOUR && bit < layout.disks))
            canvas_fill(right - 2 * bit, settings.height - 1, 1, 1,
                        canvas_ink(on ? disk_lights[bit] : peg_light, 256));
    }
}

static uint8_t spark_count(void)
{
    return settings.width == peg_count ? peg_count : least(MAX_SPARKS, settings.width / 2);
}

/* At half strength, as current is set aside for them all through the game. */
static light spark_light(uint8_t spark)
{
    light full = disk_lights[spark % MAX_PANEL_DISKS];
    return (light){full.red / 2, full.green / 2, full.blue / 2};
}

/* Each spark has a column of its own, and falls once. */
static void draw_confetti(uint16_t progress)
{
    uint8_t sparks = spark_count();
    for (uint8_t spark = 0; spark < sparks; spark++) {
        uint16_t begins = (spark * 7u + 3) % MAX_SPARKS * (WHOLE / 2 / MAX_SPARKS);
        if (progress <= begins || progress >= begins + WHOLE / 2)
            continue;
        uint16_t left = begins + WHOLE / 2 - progress;
        uint16_t y = (uint16_t)((uint32_t)left * (settings.height - 1) * 256 / (WHOLE / 2));
        uint8_t x = (uint8_t)((uint16_t)spark * settings.width / sparks);
        canvas_glide(x * 256u, y, 1, 1, spark_light(spark));
    }
}

static void lay_out(uint8_t disks)
{
    layout.disks = disks;
    lay_out_columns(disks);
    lay_out_rows(disks);
}

uint32_t scene_most_load(const scene *shown)
{
    lay_out(shown->disks);
    /* A MAX7219's rows change one by one, so what moves may be lit in two places for an instant. */
    uint8_t places = COLOUR ? 1 : 2;
    uint32_t load = load_of(peg_light, layout.floor * settings.width) +
                    load_of(peg_light, layout.pegs * peg_count * layout.flight) +
                    load_of(peg_light, (places - 1) * layout.widest * layout.thickness);
    for (uint8_t disk = 1; disk <= layout.disks; disk++)
        load += load_of(disk_lights[disk - 1], width_of(disk) * layout.thickness);
    for (uint8_t lamp = 0; lamp < lamp_count(shown); lamp++)
        load += load_of(disk_lights[lamp], 1);
    for (uint8_t spark = 0; spark < spark_count(); spark++)
        load += load_of(spark_light(spark), places);
    return load;
}

void scene_draw(const scene *shown, uint16_t progress)
{
    lay_out(shown->disks);
    canvas_clear();
    uint8_t furniture = canvas_ink(peg_light, 256), tops[MAX_PANEL_PEGS];
    canvas_fill(0, 0, settings.width, layout.floor, furniture);
    for (uint8_t peg = 0; peg < peg_count; peg++) {
        tops[peg] = layout.floor;
        if (layout.pegs)
            canvas_fill(left_of(1, peg), 0, 1, layout.flight, furniture);
    }
    if (shown->effect == CONFETTI)
        draw_confetti(progress);
    for (uint8_t disk = shown->disks; disk; disk--) {
        uint8_t peg = shown->peg_of[disk - 1], width = width_of(disk);
        if (disk == shown->flying)
            continue;
        canvas_fill(left_of(width, peg), tops[peg], width, layout.thickness,
                    canvas_ink(disk_lights[disk - 1], 256));
        tops[peg] += layout.thickness;
    }
    draw_lamps(shown);
    if (shown->flying)
        draw_flight(shown, tops, progress);
}
