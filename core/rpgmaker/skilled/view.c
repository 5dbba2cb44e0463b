#include "core/rpgmaker/skilled/view.h"

#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"

#include <stdalign.h>

struct rm_memory {
    struct rm_cache cache, facts;
    uint64_t fight_key; /* Of the rested battle; 0 for none. */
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

uint64_t rm_mix_states(uint64_t key, const struct rm_battler *who, struct rm_marks kept)
{
    uint64_t buffs = 1;

    for (size_t i = 0; i < who->state_count; i++) {
        if (kept.states & rm_state_bit(who->states[i].id))
            key = rm_mix(key, who->states[i].id);
    }
    EACH_BIT(param, kept.params & rm_buffed_params(who))
        buffs += (uint64_t)(who->buffs[param] & 7) << (4 * param + 1);
    return rm_mix(key, buffs << 16);
}

static bool alters_damage(const struct rm_digest *traits)
{
    enum { REGENERATION = 1 << RM_HRG | 1 << RM_MRG | 1 << RM_TRG };
    enum { ATTACK_KINDS = 1 << RM_TRAIT_ATTACK_TIMES | 1 << RM_TRAIT_ATTACK_SKILL };

    return traits->stats & ~(uint32_t)REGENERATION || traits->kinds & ATTACK_KINDS ||
           traits->rated_elements || traits->attack_elements || traits->flags;
}

static void note_marks(struct rm_view *view, const struct rm_battler *who)
{
    struct rm_marks marks = { .params = rm_buffed_params(who) };
    bool is_altered = marks.params;

    for (size_t i = 0; i < who->state_count; i++) {
        marks.states |= rm_state_bit(who->states[i].id);
        is_altered |=
            alters_damage(&rm_game(view->battle)->states[who->states[i].id].traits.digest);
    }
    if (who->is_actor && (marks.states || marks.params))
        view->party_key = rm_mix_states(rm_mix(view->party_key, rm_number(who)), who, RM_ALL_MARKS);
    view->marks[rm_number(who)] = marks;
    view->altered |= (uint64_t)is_altered << rm_number(who);
}

void rm_view_open(struct rm_view *view, const struct rm_battle *battle, void *memory)
{
    struct rm_memory *own = memory;

    view->battle = battle;
    view->memory = own;
    view->cache = &own->cache;
    view->facts = &own->facts;
    view->rested = rm_at(own->battles, 0);
    view->spare = rm_at(own->battles, padded_size(battle));
    view->has_copy = false;
    view->setback = 0;
    view->altered = view->party_key = 0;
    view->fight_key = key_of_fight(battle);
    RM_EACH_MEMBER(actor, battle, &battle->party)
        note_marks(view, actor);
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        note_marks(view, enemy);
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

void rm_copy_states(struct rm_view *view, struct rm_battler *who, const struct rm_battler *model,
                    struct rm_marks kept)
{
    struct rm_digest changed = { .stats = rm_buffed_params(who) };

    merge_states(&changed, view->rested, who);
    who->state_count = 0;
    for (size_t i = 0; i < model->state_count; i++) {
        if (kept.states & rm_state_bit(model->states[i].id))
            who->states[who->state_count++] = (struct rm_held_state){ .id = model->states[i].id };
    }
    for (size_t param = 0; param < RM_PARAMS; param++)
        who->buffs[param] = (int8_t)(kept.params >> param & 1 ? model->buffs[param] : 0);
    changed.stats |= rm_buffed_params(who);
    merge_states(&changed, view->rested, who);
    rm_derive_from_states(view->rested, who, &changed);
    fill_up(view->rested, who);
}

void rm_rest(struct rm_view *view)
{
    if (view->memory->fight_key != view->fight_key)
        build_rested(view->rested, view->battle);
    view->memory->fight_key = view->fight_key;
}

void rm_spoil_rested(struct rm_view *view)
{
    view->memory->fight_key = 0;
}
