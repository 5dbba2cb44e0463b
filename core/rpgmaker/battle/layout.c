#include "core/rpgmaker/battle/layout.h"

#include "core/rpgmaker/battle/dictionary.h"

#include <string.h>

enum { BATTLER_ALIGNMENT = 16 };

/* Takes `size` bytes at the next multiple of `alignment` from `*end`, and returns where. */
static uint32_t take(uint32_t *end, size_t alignment, size_t size)
{
    size_t start = (*end + alignment - 1) / alignment * alignment;

    *end = (uint32_t)(start + size);
    return (uint32_t)start;
}

static void lay_out_battlers(struct rm_layout *layout, const struct rm_game *game)
{
    uint32_t end = offsetof(struct rm_battler, states);

    take(&end, 2, game->state_capacity * sizeof(struct rm_held_state));
    layout->actions = take(&end, 8, game->action_capacity * sizeof(struct rm_action));
    layout->removed = take(&end, 2, game->state_capacity * sizeof(uint16_t));
    layout->sources = take(&end, 8, sizeof(struct rm_traits *));
    layout->enemy_size = take(&(uint32_t){ end }, BATTLER_ALIGNMENT, 0);
    take(&end, 8, (1 + (size_t)game->slot_count) * sizeof(struct rm_traits *));
    layout->equips = take(&end, 4, (size_t)game->slot_count * sizeof(uint32_t));
    layout->skills = take(&end, 8, rm_skill_words(game) * sizeof(uint64_t));
    layout->name = take(&end, 1, RM_NAME_SIZE);
    layout->actor_size = take(&end, BATTLER_ALIGNMENT, 0);
}

/* Of one enemy's matchups. */
static uint32_t row_size(const struct rm_game *game)
{
    return (uint32_t)game->house.battle_members * RM_MATCHUPS_SIZE;
}

static void lay_out_caches(struct rm_layout *layout, const struct rm_game *game, uint32_t *end)
{
    size_t matchups_size = (size_t)layout->enemy_capacity * row_size(game);

    layout->actors_matchups = take(end, 8, matchups_size);
    layout->enemies_matchups = take(end, 8, matchups_size);
    layout->kept_skills =
        take(end, 2, (size_t)game->house.battle_members * RM_KEPT_SKILLS * sizeof(uint16_t));
}

struct rm_layout rm_lay_out(const struct rm_game *game, int32_t troop_id, struct rm_reach held,
                            bool is_studied)
{
    static const struct rm_troop no_troop;
    const struct rm_troop *troop = troop_id ? &game->troops[troop_id] : &no_troop;
    struct rm_layout layout = { 0 };
    uint32_t end = offsetof(struct rm_battle, switches);
    size_t lane_count = game->system == RM_TURN_BASED ? 0 : RM_FRONT_LIMIT + troop->member_count;
    uint32_t call_end =
        (uint32_t)(sizeof(struct rm_call) + game->indent_capacity * sizeof(int16_t));

    lay_out_battlers(&layout, game);
    layout.call_size = take(&call_end, 4, 0);
    layout.actor_capacity = (uint32_t)SMALLER(
        (uint64_t)held.actors + game->reach.actors + troop->reach.actors, game->everything.actors);
    /* The bag can also gain drops, and whatever is worn. */
    layout.entry_capacity =
        (uint32_t)SMALLER((uint64_t)held.entries + game->reach.entries + troop->reach.entries +
                              troop->member_count * game->drop_capacity +
                              (uint64_t)layout.actor_capacity * (uint64_t)game->slot_count,
                          game->everything.entries);
    take(&end, 8, rm_switch_words(game) * sizeof(uint64_t));
    layout.lanes = take(&end, 8, lane_count * sizeof(struct rm_lane));
    layout.enemy_capacity = (uint32_t)troop->member_count;
    if (is_studied)
        lay_out_caches(&layout, game, &end);
    layout.enemies = take(&end, BATTLER_ALIGNMENT, troop->member_count * layout.enemy_size);
    layout.actors =
        take(&end, BATTLER_ALIGNMENT, (size_t)layout.actor_capacity * layout.actor_size);
    layout.calls = take(&end, 4, (size_t)game->call_capacity * layout.call_size);
    layout.dictionary = take(&end, 8, 0);
    return layout;
}

size_t rm_layout_size(const struct rm_layout *layout)
{
    return layout->dictionary + layout->entry_capacity * sizeof(struct rm_entry);
}

void rm_battle_init(struct rm_battle *battle, const struct rm_game *game, int32_t troop,
                    const struct rm_layout *layout)
{
    battle->base.game = &game->base;
    battle->base.size = rm_layout_size(layout);
    battle->base.seats = 1;
    battle->base.is_party = !troop;
    battle->layout = *layout;
    battle->mz = game->engine == RM_MZ;
    battle->timed = game->system != RM_TURN_BASED;
    battle->has_odd_speeds = game->has_odd_speeds;
    battle->troop_id = troop;
    battle->has_pages = battle->watches_pages = troop && game->troops[troop].has_events;
    battle->phase = troop ? RM_PHASE_SETUP : RM_PHASE_MAP;
    rm_note_progress(battle);
}

static struct rm_battler *place(struct rm_battle *battle, size_t offset, size_t size, int32_t id)
{
    struct rm_battler *who = memset(rm_at(battle, offset), 0, size);

    who->id = id;
    who->ref = (rm_ref)offset;
    who->index = who->place = -1;
    return who;
}

struct rm_battler *rm_place_actor(struct rm_battle *battle, int32_t id)
{
    size_t size = battle->layout.actor_size;
    struct rm_battler *actor =
        place(battle, battle->layout.actors + battle->actor_count++ * size, size, id);

    actor->is_actor = true;
    return actor;
}

struct rm_battler *rm_place_enemy(struct rm_battle *battle, int32_t id)
{
    size_t size = battle->layout.enemy_size;
    int32_t index = battle->troop.count++;
    struct rm_battler *enemy =
        place(battle, battle->layout.enemies + (size_t)index * size, size, id);

    enemy->index = enemy->place = (int16_t)index;
    enemy->in_front = true;
    if (battle->layout.enemies_matchups)
        enemy->matchups =
            battle->layout.enemies_matchups + (uint32_t)index * row_size(rm_game(battle));
    battle->troop.members[index] = enemy->ref;
    return enemy;
}

void rm_copy_battle(struct rm_battle *to, const struct rm_battle *from)
{
    memcpy(to, from, from->layout.actors + (size_t)from->actor_count * from->layout.actor_size);
    memcpy(rm_entries(to), rm_entries(from), from->entry_count * sizeof(struct rm_entry));
}
