#include "core/rpgmaker/battle/battle.h"

OUT_OF_LINE void rm_fault(struct rm_battle *battle, enum rm_fault fault, int32_t table, int32_t id)
{
    if (battle->base.fault)
        return;
    battle->base.fault = (int32_t)fault;
    battle->base.fault_row = (struct row){ table, id };
    battle->alerts |= RM_ALERT_FAULT;
}

/* MV has room for one, which a later one replaces. MZ keeps a queue. */
void rm_reserve_event(struct rm_battle *battle, int32_t common_event)
{
    if (!battle->mz)
        battle->reserved_count = 0;
    if (battle->reserved_count == RM_RESERVED_LIMIT)
        rm_fault(battle, RM_FAULT_NO_ROOM, RM_COMMON_EVENTS, common_event);
    else if (battle->mz || common_event > 0)
        battle->reserved[battle->reserved_count++] =
            (uint16_t)SMALLER(LARGER(common_event, 0), UINT16_MAX);
}

/* Leaves out `who`, and those who have had their go. */
static void compact_queue(struct rm_battle *battle, rm_ref who)
{
    uint8_t kept = 0;

    for (size_t i = battle->queue_next; i < battle->queue_count; i++) {
        if (battle->queue[i] != who)
            battle->queue[kept++] = battle->queue[i];
    }
    battle->queue_next = 0;
    battle->queue_count = kept;
}

void rm_enqueue(struct rm_battle *battle, const struct rm_battler *who)
{
    compact_queue(battle, 0);
    if (battle->queue_count < RM_QUEUE_LIMIT)
        battle->queue[battle->queue_count++] = who->ref;
    else
        rm_fault(battle, RM_FAULT_NO_ROOM, TABLE_NONE, 0);
}

void rm_force_battler(struct rm_battle *battle, struct rm_battler *who)
{
    if (!battle->in_battle || (battle->mz && !who->action_count))
        return;
    battle->forced = who->ref;
    compact_queue(battle, who->ref);
}
