#include "core/units.h"

bool unit_find(const struct fray_battle *battle, struct who who, struct unit *unit)
{
    if (who.side == SIDE_NONE)
        return false;
    for (int place = 0; unit_at(battle, (enum side)who.side, place, unit); place++) {
        if (unit->who.index == who.index)
            return true;
    }
    return false;
}

struct row unit_row(struct who who)
{
    static const int32_t tables[] = { TABLE_NONE, TABLE_HEROES, TABLE_ENEMIES };

    return (struct row){ tables[who.side], who.id };
}

struct strength side_strength(const struct fray_battle *battle, enum side side)
{
    struct strength sum = { 0 };
    struct unit unit;

    for (int place = 0; unit_at(battle, side, place, &unit); place++) {
        if (!unit.present)
            continue;
        sum.hp += unit.hp;
        sum.max_hp += unit.max_hp;
        sum.mp += unit.mp;
        sum.max_mp += unit.max_mp;
        sum.levels += unit.level;
        sum.alive += unit.alive;
        sum.count++;
    }
    return sum;
}
