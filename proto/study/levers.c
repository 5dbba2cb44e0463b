/*
 * An enemy that only one troop has can be changed last, as that upsets no other. With that troop
 * set aside, another may have such an enemy, and so on. So the levers are found in reverse.
 */
#include "proto/study/levers.h"

#include <string.h>

struct plan {
    const struct id_set *troops;
    size_t count;
    bool *is_set_aside;
    size_t *users; /* By enemy: how many of the remaining troops have it. */
};

bool id_set_has(const struct id_set *set, int32_t id)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->ids[i] == id)
            return true;
    }
    return false;
}

/* -1 once no remaining troop has an enemy. */
static int32_t least_shared_enemy(const struct plan *plan)
{
    int32_t best = -1;

    for (size_t troop = 0; troop < plan->count; troop++) {
        for (size_t i = 0; i < plan->troops[troop].count && !plan->is_set_aside[troop]; i++) {
            int32_t enemy = plan->troops[troop].ids[i];

            if (best < 0 || plan->users[enemy] < plan->users[best])
                best = enemy;
        }
    }
    return best;
}

static bool is_in_just_those(const struct plan *plan, const struct lever *lever, int32_t enemy)
{
    for (size_t i = 0; i < lever->troop_count; i++) {
        if (!id_set_has(&plan->troops[lever->troops[i]], enemy))
            return false;
    }
    return plan->users[enemy] == lever->troop_count;
}

static void set_aside(struct plan *plan, size_t troop)
{
    plan->is_set_aside[troop] = true;
    for (size_t i = 0; i < plan->troops[troop].count; i++)
        plan->users[plan->troops[troop].ids[i]]--;
}

static struct lever take_lever(struct plan *plan, int32_t enemy, struct arena *arena)
{
    struct lever lever = { .troops = arena_new(arena, plan->users[enemy], sizeof *lever.troops) };

    for (size_t troop = 0; troop < plan->count; troop++) {
        if (!plan->is_set_aside[troop] && id_set_has(&plan->troops[troop], enemy))
            lever.troops[lever.troop_count++] = troop;
    }
    const struct id_set *first = &plan->troops[lever.troops[0]];

    for (size_t i = 0; i < first->count; i++) {
        if (is_in_just_those(plan, &lever, first->ids[i]))
            lever.enemies.ids[lever.enemies.count++] = first->ids[i];
    }
    for (size_t i = 0; i < lever.troop_count; i++)
        set_aside(plan, lever.troops[i]);
    return lever;
}

static size_t *count_users(const struct id_set *troops, size_t count, struct arena *arena)
{
    int32_t highest = 0;

    for (const struct id_set *troop = troops; troop < troops + count; troop++) {
        for (size_t i = 0; i < troop->count; i++)
            highest = troop->ids[i] > highest ? troop->ids[i] : highest;
    }
    size_t *users = arena_new(arena, (size_t)highest + 1, sizeof *users);

    for (const struct id_set *troop = troops; troop < troops + count; troop++) {
        for (size_t i = 0; i < troop->count; i++)
            users[troop->ids[i]]++;
    }
    return users;
}

size_t levers_plan(const struct id_set *troops, size_t count, struct lever *levers,
                   struct arena *arena)
{
    struct plan plan = { troops, count, arena_new(arena, count, sizeof *plan.is_set_aside),
                         count_users(troops, count, arena) };
    size_t first = count;

    for (int32_t enemy = 0; (enemy = least_shared_enemy(&plan)) >= 0;)
        levers[--first] = take_lever(&plan, enemy, arena);
    memmove(levers, levers + first, (count - first) * sizeof *levers);
    return count - first;
}
