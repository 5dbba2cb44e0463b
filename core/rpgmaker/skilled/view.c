#include "core/rpgmaker/skilled/view.h"

#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"

#include <stdalign.h>

struct rm_memory {
    struct rm_cache cache;
    uint64_t fight_key, exception_key; /* Of the rested battle; 0 for none. */
    struct rm_battler *exception;
    alignas(max_align_t) char battles[];
};

static size_t padded_size(const struct rm_battle *battle)
{
    return (battle->base.size + alignof(max_align_t) - 1) & -alignof(max_align_t);
}

size_t rm_view_memory_size(const struct rm_battle *battle)
{
    return sizeof(struct rm_memory) + 2 * padded_size(battle);
}

static uint64_t pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* Takes in all that rest() copies. */
static uint64_t mix_identity(uint64_t key, const struct rm_battle *battle,
                             const struct rm_battler *who)
{
    const struct rm_game *game = rm_game(battle);
    uint64_t growth = 0;

    key = rm_mix(key, pair((uint32_t)who->id, (uint32_t)(who->class_id << 16 ^ who->level)));
    for (size_t param = 0; param < RM_PARAMS; param++)
        growth |= rm_bits(who->growth[param]);
    for (size_t param = 0; SELDOM(growth) && param < RM_PARAMS; param++)
        key = rm_mix(key, rm_bits(who->growth[param]));
    if (!who->is_actor)
        return key;
    for (int32_t slot = 0; slot < game->slot_count; slot++)
        key = rm_mix(key, rm_equips(battle, who)[slot]);
    for (size_t word = 0, words = rm_skill_words(game); word < words; word++)
        key = rm_mix(key, rm_learned(battle, who)[word]);
    return key;
}

static uint64_t key_of_fight(const struct rm_battle *battle)
{
    uint64_t key = rm_mix(1, pair((uint32_t)battle->party.count, (uint32_t)battle->troop.count));

    key = rm_mix(key, pair((uint32_t)battle->base.size, (uint32_t)battle->troop_id));
    for (size_t i = 0; i < battle->ban_count; i++)
        key = rm_mix(key, battle->bans[i]);
    RM_EACH_MEMBER(actor, battle, &battle->party)
        key = mix_identity(key, battle, actor);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        key = mix_identity(key, battle, enemy);
    return key;
}

static uint64_t note_states(struct rm_view *view, const struct rm_battler *who)
{
    uint64_t key = rm_mix(view->fight_key, pair(who->is_actor, (uint32_t)who->index));
    uint64_t buffs;

    memcpy(&buffs, who->buffs, sizeof buffs);
    for (size_t i = 0; i < who->state_count; i++)
        key = rm_mix(key, who->states[i].id);
    view->is_altered[who->is_actor][who->index] = buffs || who->state_count;
    return view->keys[who->is_actor][who->index] = rm_mix(key, buffs);
}

void rm_view_open(struct rm_view *view, const struct rm_battle *battle, void *memory)
{
    struct rm_memory *own = memory;

    view->battle = battle;
    view->memory = own;
    view->cache = &own->cache;
    view->rested = rm_at(own->battles, 0);
    view->spare = rm_at(own->battles, padded_size(battle));
    view->has_copy = false;
    view->party_key = view->fight_key = key_of_fight(battle);
    RM_EACH_MEMBER(actor, battle, &battle->party)
        view->party_key = rm_mix(view->party_key, note_states(view, actor));
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        note_states(view, enemy);
}

static void fill_up(struct rm_battle *rested, struct rm_battler *who)
{
    who->hp = who->dead ? 0 : who->stats[RM_MHP];
    who->mp = who->stats[RM_MMP];
    who->tp = RM_MAX_TP;
    who->recheck_states = who->recheck_gear = false;
    rm_note_life(rested, who);
}

static void rest(struct rm_battle *rested, const struct rm_battle *battle,
                 const struct rm_battler *who)
{
    const struct rm_game *game = rm_game(battle);
    struct rm_battler *copy = (who->is_actor ? rm_place_actor : rm_place_enemy)(rested, who->id);

    memcpy(copy->growth, who->growth, sizeof copy->growth);
    if (who->is_actor) {
        copy->class_id = who->class_id;
        copy->level = who->level;
        memcpy(rm_equips(rested, copy), rm_equips(battle, who),
               (size_t)game->slot_count * sizeof(uint32_t));
        memcpy(rm_learned(rested, copy), rm_learned(battle, who),
               rm_skill_words(game) * sizeof(uint64_t));
        rested->roster[rested->roster_count++] = copy->ref;
    }
    rm_derive_all(rested, copy);
    fill_up(rested, copy);
}

/* It is built from nothing, so that it can hold nothing that the key of the fight leaves out. */
static void build_rested(struct rm_battle *rested, const struct rm_battle *battle)
{
    memset(rested, 0, battle->layout.enemies);
    rm_battle_init(rested, rm_game(battle), battle->troop_id, &battle->layout);
    rested->in_battle = true;
    rested->ban_count = battle->ban_count;
    memcpy(rested->bans, battle->bans, sizeof rested->bans);
    RM_EACH_MEMBER(actor, battle, &battle->party)
        rest(rested, battle, actor);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        rest(rested, battle, enemy);
    rm_update_party(rested);
}

static void merge_states(struct rm_digest *digest, const struct rm_battle *battle,
                         const struct rm_battler *who)
{
    for (size_t i = 0; i < who->state_count; i++)
        rm_merge_digest(digest, &rm_game(battle)->states[who->states[i].id].traits.digest);
}

/* Gives a rested battler the states and buffs of `model`, without their counts of turns. */
static void copy_states(struct rm_battle *rested, struct rm_battler *who,
                        const struct rm_battler *model)
{
    struct rm_digest changed = { .stats = rm_buffed_params(who) | rm_buffed_params(model) };

    merge_states(&changed, rested, who);
    merge_states(&changed, rested, model);
    who->state_count = model->state_count;
    for (size_t i = 0; i < model->state_count; i++)
        who->states[i] = (struct rm_held_state){ .id = model->states[i].id };
    memcpy(who->buffs, model->buffs, sizeof who->buffs);
    rm_derive_from_states(rested, who, &changed);
    fill_up(rested, who);
}

void rm_rest(struct rm_view *view, const struct rm_battler *exception)
{
    static const struct rm_battler unhurt;
    struct rm_memory *memory = view->memory;
    uint64_t key = exception ? rm_battler_key(view, exception) : 0;

    if (memory->fight_key != view->fight_key) {
        build_rested(view->rested, view->battle);
        memory->fight_key = view->fight_key;
        memory->exception_key = 0;
    }
    if (memory->exception_key == key)
        return;
    if (memory->exception_key)
        copy_states(view->rested, memory->exception, &unhurt);
    memory->exception_key = key;
    if (exception) {
        memory->exception = rm_rested(view, exception);
        copy_states(view->rested, memory->exception, exception);
    }
}

void rm_spoil_rested(struct rm_view *view)
{
    view->memory->fight_key = 0;
}
