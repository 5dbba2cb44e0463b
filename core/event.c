#include "core/event.h"

#include "core/ruleset.h"

static const struct event_kind common_kinds[EVENT_OWN] = {
    [EVENT_TURN] = { "turn", "turn", "Turn {amount}" },
    [EVENT_ACTION] = { "action", NULL, "{source} uses {row}" },
    [EVENT_HIT] = { "hit", "damage", "{target} takes {amount} damage" },
    [EVENT_HEAL] = { "heal", "amount", "{target} recovers {amount} HP" },
    [EVENT_MISS] = { "miss", NULL, "{source} misses {target}" },
    [EVENT_STATE] = { "state", NULL, "{target} gets {row}" },
    [EVENT_STATE_END] = { "state_end", NULL, "{target} loses {row}" },
    [EVENT_DEATH] = { "death", NULL, "{target} falls" },
    [EVENT_REVIVE] = { "revive", NULL, "{target} gets up" },
    [EVENT_SPEND] = { "spend", NULL, NULL },
    [EVENT_REWARD] = { "reward", "amount", "The party gets {amount} {row}{detail}" },
    [EVENT_END] = { "end", NULL, "The battle ends in {detail}" },
};

const struct event_kind *event_kind(const struct ruleset *rules, int32_t type)
{
    return type < EVENT_OWN ? &common_kinds[type] : &rules->own_events[type - EVENT_OWN];
}
