#include "core/rpgmaker/battlers/traits.h"

#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"

#define KIND(name) (1U << RM_TRAIT_##name)

enum {
    GEAR_KINDS = KIND(WEAPON_TYPE) | KIND(ARMOR_TYPE) | KIND(EQUIP_SEAL) | KIND(SLOT_TYPE),
    BARE_HANDS = 1, /* The element of an actor without a weapon. */
};

bool rm_has_trait(const struct rm_battle *battle, const struct rm_battler *who,
                  enum rm_trait_kind kind, int32_t id)
{
    RM_EACH_TRAIT(trait, battle, who, kind) {
        if (trait.at->id == id)
            return true;
    }
    return false;
}

double rm_trait_product(const struct rm_battle *battle, const struct rm_battler *who,
                        enum rm_trait_kind kind, int32_t id)
{
    double product = 1;

    for (struct rm_walk walk = { 0 }; rm_walk_on(battle, who, kind, &walk);) {
        for (const struct rm_trait *trait = walk.at; trait < walk.end; trait++)
            product *= trait->id == id ? trait->value : 1;
    }
    return product;
}

double rm_trait_sum(const struct rm_battle *battle, const struct rm_battler *who,
                    enum rm_trait_kind kind, int32_t id)
{
    double sum = 0;

    RM_EACH_TRAIT(trait, battle, who, kind)
        sum += trait.at->id == id ? trait.at->value : 0;
    return sum;
}

double rm_trait_total(const struct rm_battle *battle, const struct rm_battler *who,
                      enum rm_trait_kind kind)
{
    double sum = 0;

    RM_EACH_TRAIT(trait, battle, who, kind)
        sum += trait.at->value;
    return sum;
}

int32_t rm_highest_trait_id(const struct rm_battle *battle, const struct rm_battler *who,
                            enum rm_trait_kind kind, int32_t otherwise)
{
    int32_t highest = rm_has_kind(who, kind) ? INT32_MIN : otherwise;

    RM_EACH_TRAIT(trait, battle, who, kind)
        highest = trait.at->id > highest ? trait.at->id : highest;
    return highest;
}

static double highest_rate_by_traits(const struct rm_battle *battle, const struct rm_battler *user,
                                     const struct rm_battler *target)
{
    double highest = user->unarmed ? rm_element_rate(battle, target, BARE_HANDS) : -INFINITY;

    RM_EACH_TRAIT(trait, battle, user, RM_TRAIT_ATTACK_ELEMENT)
        highest = rm_max(highest, rm_element_rate(battle, target, trait.at->id));
    return highest;
}

double rm_attack_element_rate(const struct rm_battle *battle, const struct rm_battler *user,
                              const struct rm_battler *target)
{
    uint64_t elements = user->digest.attack_elements;
    double highest = -INFINITY;

    if (elements & rm_id_bit(INT32_MAX))
        return highest_rate_by_traits(battle, user, target);
    EACH_BIT(element, elements)
        highest = rm_max(highest, rm_element_rate(battle, target, (int32_t)element));
    return highest;
}

double rm_param_base(const struct rm_battle *battle, const struct rm_battler *who, int32_t param)
{
    const struct rm_game *game = rm_game(battle);

    if (!who->is_actor)
        return game->enemies[who->id].params[param];
    const struct rm_class *class = &game->classes[who->class_id];

    return who->level < class->level_count ? class->params[who->level][param] : NAN;
}

double rm_param_plus(const struct rm_battle *battle, const struct rm_battler *who, int32_t param)
{
    const struct rm_game *game = rm_game(battle);
    double plus = who->growth[param];

    for (int32_t slot = 0; who->is_actor && slot < game->slot_count; slot++) {
        uint32_t gear = rm_equips(battle, who)[slot];

        if (gear)
            plus += rm_gear(game, gear)->params[param];
    }
    return plus;
}

static int32_t whole_speed(struct rm_battle *battle, double speed)
{
    if (rm_is_small_integer(speed))
        return (int32_t)speed;
    battle->has_odd_speeds = true;
    return 0;
}

static void derive_speeds(struct rm_battle *battle, struct rm_battler *who, double base_agility)
{
    double agility = who->stats[RM_AGI];

    who->whole_agility = whole_speed(battle, agility);
    battle->has_odd_speeds |= agility < 0;
    if (battle->timed) {
        who->speed = rm_gauge_speed(agility);
        who->base_speed = rm_gauge_speed(rm_max(base_agility, 0));
        battle->track.reference = 0;
    }
}

static void derive_param(struct rm_battle *battle, struct rm_battler *who, int32_t param)
{
    const struct rm_house_rules *house = &rm_game(battle)->house;
    double value = rm_param_base(battle, who, param) + who->plus[param];
    double buff = who->buffs[param] * 0.25 + 1;
    double rate =
        who->digest.stats >> param & 1 ? rm_trait_product(battle, who, RM_TRAIT_PARAM, param) : 1;
    double cap = (who->is_actor ? house->actor_caps : house->enemy_caps)[param];
    /* MV keeps all but MP above 0, MZ only HP. They also multiply in different orders. */
    bool stays_positive = battle->mz ? param == RM_MHP : param != RM_MMP;
    double rated = battle->mz ? rm_max(value, 0) * rate * buff : value * (rate * buff);

    who->stats[param] = rm_round(rm_clamp(rated, stays_positive, cap));
    if (param == RM_AGI)
        derive_speeds(battle, who, value);
}

void rm_derive_stats(struct rm_battle *battle, struct rm_battler *who, uint32_t stats)
{
    rm_unsettle(who);
    rm_restamp(battle, who);
    EACH_BIT(bit, stats) {
        int32_t stat = (int32_t)bit;

        if (stat < RM_PARAMS)
            derive_param(battle, who, stat);
        else if (!(who->digest.stats >> stat & 1))
            who->stats[stat] = stat >= RM_TGR;
        else if (stat < RM_TGR)
            who->stats[stat] = rm_trait_sum(battle, who, RM_TRAIT_XPARAM, stat - RM_HIT);
        else
            who->stats[stat] = rm_trait_product(battle, who, RM_TRAIT_SPARAM, stat - RM_TGR);
    }
    if (stats >> RM_TGR & 1)
        rm_note_life(battle, who);
}

/* What every action asks of its user. */
static void derive_attack(struct rm_battle *battle, struct rm_battler *who)
{
    int32_t skill = rm_highest_trait_id(battle, who, RM_TRAIT_ATTACK_SKILL, RM_ATTACK_SKILL);

    who->attack_skill = (uint16_t)rm_clamp(skill, 0, UINT16_MAX);
    who->attack = rm_skill(battle, skill);
    who->attack_speed = rm_trait_total(battle, who, RM_TRAIT_ATTACK_SPEED);
    who->whole_attack_speed = whole_speed(battle, who->attack_speed);
    who->attack_times = rm_max(rm_trait_total(battle, who, RM_TRAIT_ATTACK_TIMES), 0);
    who->attack_hits = who->attack ? rm_to_count(who->attack->repeats + who->attack_times) : 0;
}

static void derive_extra_actions(const struct rm_battle *battle, struct rm_battler *who)
{
    who->extra_action_traits = 0;
    RM_EACH_TRAIT(trait, battle, who, RM_TRAIT_ACTION_PLUS) {
        who->extra_action_traits = who->extra_action_traits ? 2 : 1;
        who->extra_action_chance = trait.at->value;
    }
}

/* Most states, death among them, have no traits that any of this follows from. */
OUT_OF_LINE static void derive_from_traits(struct rm_battle *battle, struct rm_battler *who,
                                           const struct rm_digest *changed)
{
    battle->flags_seen |= who->digest.flags;
    if (changed->kinds & (KIND(ELEMENT_RATE) | KIND(ATTACK_ELEMENT) | KIND(ATTACK_SKILL)))
        rm_restamp(battle, who);
    who->recheck_states |= changed->resisted_states != 0;
    who->recheck_gear |= who->is_actor && changed->kinds & GEAR_KINDS;
    if (changed->kinds & (KIND(SKILL_ADD) | KIND(ATTACK_SKILL)))
        who->kept_skills.are_known = false;
    if (changed->kinds & (KIND(ATTACK_SKILL) | KIND(ATTACK_SPEED) | KIND(ATTACK_TIMES)))
        derive_attack(battle, who);
    if (changed->kinds & KIND(ACTION_PLUS))
        derive_extra_actions(battle, who);
    if (changed->stats)
        rm_derive_stats(battle, who, changed->stats);
}

void rm_derive_from_states(struct rm_battle *battle, struct rm_battler *who,
                           const struct rm_digest *changed)
{
    who->digest = who->digest_without_states;
    who->restriction = RM_FREE;
    who->dead = false;
    for (size_t i = 0; i < who->state_count; i++) {
        const struct rm_state *state = &rm_game(battle)->states[who->states[i].id];

        rm_merge_digest(&who->digest, &state->traits.digest);
        if (state->restriction > who->restriction)
            who->restriction = (uint8_t)rm_min(state->restriction, RM_CANNOT_MOVE);
        who->dead |= who->states[i].id == RM_DEATH;
    }
    who->alive = !who->hidden && !who->dead;
    who->can_move = !who->hidden && who->restriction < RM_CANNOT_MOVE;
    who->takes_input = who->is_actor && !who->hidden && who->restriction == RM_FREE &&
                       !rm_has_flag(who, RM_AUTO_BATTLE);
    rm_unsettle(who);
    rm_forget_pace(battle, who);
    if (changed->kinds | changed->stats)
        derive_from_traits(battle, who, changed);
    who->unhindered = who->can_move && isfinite(who->stats[RM_MCR]) &&
                      !(who->digest.kinds & (KIND(SKILL_SEAL) | KIND(SKILL_TYPE_SEAL)));
}

static bool is_unarmed(const struct rm_battle *battle, const struct rm_battler *who)
{
    for (int32_t slot = 0; who->is_actor && slot < rm_game(battle)->slot_count; slot++) {
        if (rm_key_kind(rm_equips(battle, who)[slot]) == RM_KEY_WEAPON)
            return false;
    }
    return who->is_actor;
}

static void add_source(const struct rm_battle *battle, struct rm_battler *who,
                       const struct rm_traits *traits)
{
    if (traits->count)
        rm_sources(battle, who)[who->source_count++] = traits;
    rm_merge_digest(&who->digest_without_states, &traits->digest);
}

static void list_sources(const struct rm_battle *battle, struct rm_battler *who)
{
    const struct rm_game *game = rm_game(battle);

    who->source_count = 0;
    if (!who->is_actor) {
        add_source(battle, who, &game->enemies[who->id].traits);
        return;
    }
    add_source(battle, who, &game->actors[who->id].traits);
    add_source(battle, who, &game->classes[who->class_id].traits);
    for (int32_t slot = 0; slot < game->slot_count; slot++) {
        if (rm_equips(battle, who)[slot])
            add_source(battle, who, &rm_gear(game, rm_equips(battle, who)[slot])->traits);
    }
}

void rm_derive_all(struct rm_battle *battle, struct rm_battler *who)
{
    static const struct rm_digest everything = {
        .resisted_states = UINT64_MAX,
        .kinds = UINT32_MAX,
        .stats = RM_ALL_STATS,
    };

    for (int32_t param = 0; param < RM_PARAMS; param++)
        who->plus[param] = rm_param_plus(battle, who, param);
    who->number = who->is_actor ? who->id : who->index + 1;
    who->unarmed = is_unarmed(battle, who);
    who->digest_without_states =
        (struct rm_digest){ .attack_elements = who->unarmed ? rm_id_bit(BARE_HANDS) : 0 };
    list_sources(battle, who);
    rm_derive_from_states(battle, who, &everything);
}

/* Every member is a set of bits. */
INLINED void rm_merge_digest(struct rm_digest *into, const struct rm_digest *from)
{
    four_integers ours[sizeof *into / sizeof(four_integers)], theirs[COUNT_OF(ours)];

    _Static_assert(sizeof ours == sizeof *into, "a digest is a whole number of vectors");
    memcpy(ours, into, sizeof ours);
    memcpy(theirs, from, sizeof theirs);
    UNROLLED
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        ours[i] |= theirs[i];
    memcpy(into, ours, sizeof ours);
}
