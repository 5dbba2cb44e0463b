/* Turns the numbers that the editor saves into what the rules read. */
#include "core/rpgmaker/link/link.h"
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/actions/damage.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/script/script.h"

#include <stdlib.h>

static uint32_t bit_in_range(int32_t id, int32_t first, int32_t end)
{
    return id >= 0 && id < end - first ? 1U << (first + id) : 0;
}

/* A factor of 1 or a term of 0 changes nothing, and leaving it out keeps to the short paths. */
static void digest_trait(struct rm_digest *digest, enum rm_trait_kind kind,
                         const struct rm_trait *trait)
{
    uint64_t id = rm_id_bit(trait->id);

    digest->kinds |= 1U << kind;
    if (kind == RM_TRAIT_ELEMENT_RATE && trait->value != 1)
        digest->rated_elements |= id;
    else if (kind == RM_TRAIT_ATTACK_ELEMENT)
        digest->attack_elements |= id;
    else if (kind == RM_TRAIT_STATE_RATE && trait->value != 1)
        digest->rated_states |= id;
    else if (kind == RM_TRAIT_STATE_RESIST)
        digest->resisted_states |= id;
    else if (kind == RM_TRAIT_PARAM && trait->value != 1)
        digest->stats |= bit_in_range(trait->id, RM_MHP, RM_HIT);
    else if (kind == RM_TRAIT_XPARAM && trait->value != 0)
        digest->stats |= bit_in_range(trait->id, RM_HIT, RM_TGR);
    else if (kind == RM_TRAIT_SPARAM && trait->value != 1)
        digest->stats |= bit_in_range(trait->id, RM_TGR, RM_STATS);
    else if (kind == RM_TRAIT_SKILL_TYPE_ADD)
        digest->skill_types |= rm_type_bit(trait->id);
    else if (kind == RM_TRAIT_SPECIAL_FLAG)
        digest->flags |= (uint8_t)bit_in_range(trait->id, 0, 8);
    else if (kind == RM_TRAIT_PARTY_ABILITY)
        digest->abilities |= (uint8_t)bit_in_range(trait->id, 0, 8);
}

/* Sorts by kind and keeps the order within one, on which products depend. */
static void link_traits(const struct rm_game *game, struct rm_traits *traits)
{
    static const int32_t codes[RM_TRAIT_KINDS] = {
#define X(name, code) code,
        RM_TRAITS(X)
#undef X
    };
    size_t count = traits->count;

    if (!count)
        return;
    struct rm_trait *saved = memory_copy(traits->list, count * sizeof *saved);

    traits->count = 0;
    for (enum rm_trait_kind kind = 0; kind < RM_TRAIT_KINDS; kind++) {
        bool is_known = kind != RM_TRAIT_ATTACK_SKILL || game->engine == RM_MZ;

        for (size_t i = 0; is_known && i < count; i++) {
            if (saved[i].code == codes[kind]) {
                traits->list[traits->count++] = saved[i];
                digest_trait(&traits->digest, kind, &saved[i]);
            }
        }
        traits->start[kind + 1] = (uint16_t)traits->count;
    }
    free(saved);
}

static uint8_t aim_of(enum rm_engine engine, int32_t scope)
{
    static const uint8_t aims[] = {
        0,
        RM_AIM_ONE_OPPONENT,
        RM_AIM_OPPONENTS | RM_AIM_ALL,
        RM_AIM_OPPONENTS | RM_AIM_RANDOM,
        RM_AIM_OPPONENTS | RM_AIM_RANDOM,
        RM_AIM_OPPONENTS | RM_AIM_RANDOM,
        RM_AIM_OPPONENTS | RM_AIM_RANDOM,
        RM_AIM_FRIENDS | RM_AIM_LIVING | RM_AIM_CHOSEN,
        RM_AIM_FRIENDS | RM_AIM_LIVING | RM_AIM_ALL,
        RM_AIM_FRIENDS | RM_AIM_DEAD | RM_AIM_CHOSEN,
        RM_AIM_FRIENDS | RM_AIM_DEAD | RM_AIM_ALL,
        RM_AIM_FRIENDS | RM_AIM_LIVING | RM_AIM_USER,
        /* MZ only. */
        RM_AIM_FRIENDS | RM_AIM_CHOSEN,
        RM_AIM_FRIENDS | RM_AIM_ALL,
        RM_AIM_OPPONENTS | RM_AIM_FRIENDS | RM_AIM_LIVING | RM_AIM_ALL,
    };
    size_t known = COUNT_OF(aims) - (engine == RM_MZ ? 0 : 3);

    return (size_t)scope < known ? aims[scope] : 0;
}

static void link_usable(struct rm_game *game, struct rm_usable *usable)
{
    usable->aim = aim_of(game->engine, usable->scope);
    if (usable->aim & RM_AIM_CHOSEN)
        usable->target_choice =
            usable->aim & RM_AIM_OPPONENTS ? RM_CHOOSE_OPPONENT : RM_CHOOSE_FRIEND;
    usable->type_bit = rm_type_bit(usable->skill_type);
    game->has_odd_speeds |= !rm_is_small_integer(usable->speed);
    usable->whole_speed = rm_is_small_integer(usable->speed) ? (int32_t)usable->speed : 0;
    usable->hits = rm_to_count(usable->repeats);
    usable->is_free =
        usable->row.table == TABLE_SKILLS && !rm_bits(usable->mp_cost) && !rm_bits(usable->tp_cost);
    usable->hit_chance = usable->success_rate * 0.01;
    for (size_t i = 0; i < usable->effect_count; i++) {
        const struct rm_effect *effect = &usable->effects[i];

        usable->escapes |= effect->code == RM_EFFECT_SPECIAL;
        usable->calls_event |= effect->code == RM_EFFECT_COMMON_EVENT;
        usable->has_own_effects |= effect->code != RM_EFFECT_COMMON_EVENT &&
                                   (effect->code != RM_EFFECT_ADD_STATE || effect->id);
    }
    usable->affects_hp = usable->damage_type == RM_HP_DAMAGE ||
                         usable->damage_type == RM_HP_RECOVER || usable->damage_type == RM_HP_DRAIN;
    usable->is_plain = usable->row.table == TABLE_SKILLS && !usable->escapes &&
                       !usable->weapon_types[0] && !usable->weapon_types[1] &&
                       rm_is_for_battle(usable);
    if (usable->damage_type <= RM_NO_DAMAGE)
        return;
    usable->formula = rm_script_compile(game, usable->formula_text, RM_FORMULA, usable->row);
    usable->run_formula = rm_formula_value;
    usable->arithmetic = rm_script_arithmetic(usable->formula);
    usable->sign =
        usable->damage_type == RM_HP_RECOVER || usable->damage_type == RM_MP_RECOVER ? -1 : 1;
    usable->formula_has_effects = rm_script_abilities(usable->formula) & RM_SCRIPT_HAS_EFFECTS;
    usable->is_steady =
        usable->row.table == TABLE_SKILLS && usable->damage_type == RM_HP_DAMAGE &&
        (usable->aim & (RM_AIM_OPPONENTS | RM_AIM_FRIENDS)) == RM_AIM_OPPONENTS &&
        rm_formula_avoids(usable, RM_READS_STATES | RM_READS_CHANGES | RM_READS_ROLLS);
}

static bool is_sound(const struct rm_game *game, const struct rm_class *class)
{
    bool sound = true;

    for (int32_t level = 1; level < class->level_count; level++)
        sound &= !isnan(class->params[level][RM_MHP]);
    for (size_t i = 0; i < class->learning_count; i++)
        sound &= rm_exists(game, TABLE_SKILLS, class->learnings[i].skill);
    return sound;
}

static void link_class(struct rm_game *game, struct rm_class *class)
{
    class->is_sound = is_sound(game, class);
    link_traits(game, &class->traits);
    class->exp = arena_new(&game->base.arena, (size_t) class->level_count + 1, sizeof *class->exp);
    for (int32_t level = 0; level <= class->level_count; level++)
        class->exp[level] = rm_exp_formula(class, level);
}

static void link_state(const struct rm_game *game, struct rm_state *state)
{
    link_traits(game, &state->traits);
    state->traits.digest.endings =
        (uint8_t)(RM_ENDS_AFTER_ACTIONS * (state->timing == RM_AFTER_ACTIONS) |
                  RM_ENDS_AFTER_TURN * (state->timing == RM_AFTER_TURN) |
                  RM_ENDS_BY_DAMAGE * state->ends_by_damage |
                  RM_ENDS_BY_RESTRICTION * state->ends_by_restriction |
                  RM_ENDS_WITH_BATTLE * state->ends_with_battle |
                  RM_ENDS_BY_WALKING * state->ends_by_walking);
}

static void link_enemy(struct rm_game *game, struct rm_enemy *enemy)
{
    link_traits(game, &enemy->traits);
    for (size_t i = 0; i < enemy->pattern_count; i++) {
        if (rm_exists(game, TABLE_SKILLS, enemy->patterns[i].skill))
            enemy->patterns[i].usable = &game->skills[enemy->patterns[i].skill];
    }
    rm_link_lotteries(enemy, &game->base.arena);
}

void rm_link(struct rm_game *game)
{
    RM_EACH_ID(id, game, TABLE_HEROES)
        link_traits(game, &game->actors[id].traits);
    RM_EACH_ID(id, game, RM_CLASSES)
        link_class(game, &game->classes[id]);
    RM_EACH_ID(id, game, RM_WEAPONS)
        link_traits(game, &game->weapons[id].traits);
    RM_EACH_ID(id, game, RM_ARMORS)
        link_traits(game, &game->armors[id].traits);
    RM_EACH_ID(id, game, TABLE_STATES)
        link_state(game, &game->states[id]);
    RM_EACH_ID(id, game, TABLE_SKILLS)
        link_usable(game, &game->skills[id]);
    RM_EACH_ID(id, game, TABLE_ITEMS)
        link_usable(game, &game->items[id]);
    RM_EACH_ID(id, game, TABLE_ENEMIES)
        link_enemy(game, &game->enemies[id]);
    rm_link_events(game);
    rm_measure_capacities(game);
}
