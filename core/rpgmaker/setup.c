#include "core/rpgmaker/setup.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/actions/matchup.h"
#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/letters.h"
#include "core/rpgmaker/battlers/sides.h"
#include "core/rpgmaker/battlers/upkeep.h"
#include "core/rpgmaker/flow/flow.h"
#include "core/rpgmaker/flow/options.h"
#include "core/rpgmaker/menus/menu.h"

struct rm_setup *rm_setup_new(const struct rm_game *game, int32_t troop,
                              const struct rm_layout *layout, size_t members)
{
    size_t head = sizeof(struct rm_setup) + members * sizeof(struct rm_wounds);
    struct rm_setup *setup = memory_new(1, head + rm_layout_size(layout));

    setup->base = (struct fray_setup){ &game->base, rm_layout_size(layout) };
    setup->model = rm_at(setup, head);
    rm_battle_init(setup->model, game, troop, layout);
    return setup;
}

static void wound(struct rm_battle *battle, const struct rm_wounds *wounds)
{
    struct rm_battler *actor = rm_battler(battle, wounds->actor);

    for (size_t i = 0; i < wounds->state_count; i++)
        rm_add_state(battle, actor, wounds->states[i]);
    if (!isnan(wounds->hp))
        rm_set_hp(battle, actor, wounds->hp);
    if (!isnan(wounds->mp))
        rm_set_mp(battle, actor, wounds->mp);
    rm_clear_result(actor);
    actor->unannounced_death = false;
}

static void add_enemies(struct rm_battle *battle)
{
    const struct rm_game *game = rm_game(battle);
    const struct rm_troop *troop = &game->troops[battle->troop_id];

    for (size_t i = 0; i < troop->member_count; i++) {
        if (rm_exists(game, TABLE_ENEMIES, troop->members[i].enemy))
            rm_add_enemy(battle, troop->members[i].enemy, troop->members[i].hidden);
    }
    rm_assign_letters(battle);
}

static void study_skill(struct rm_battle *model, struct rm_battler *user,
                        const struct rm_usable *skill)
{
    if (!skill || !skill->is_steady)
        return;
    RM_EACH_MEMBER(target, model, rm_opponents(model, user)) {
        if (rm_can_match(user, target))
            rm_find_matchup(model, user, skill, target);
    }
}

static void study_skills(struct rm_battle *model, struct rm_battler *who)
{
    const struct rm_game *game = rm_game(model);

    study_skill(model, who, who->attack);
    if (who->is_actor) {
        rm_keep_skills(model, who);
        study_skill(model, who,
                    who->kept_skills.count ? &game->skills[*rm_kept_ids(model, who)] : NULL);
    } else {
        for (size_t i = game->enemies[who->id].pattern_count; i--;)
            study_skill(model, who, game->enemies[who->id].patterns[i].usable);
    }
}

/* What the model already knows, no battle has to find out. */
static void study_side(struct rm_battle *model, const struct rm_side *side)
{
    RM_EACH_MEMBER(who, model, side) {
        rm_check_settled(who);
        rm_check_quiet(who);
        if (who->matchups)
            study_skills(model, who);
    }
}

void rm_setup_seal(struct rm_setup *setup)
{
    size_t left = 0;

    for (size_t i = 0; i < setup->wound_count; i++) {
        if (setup->wounds[i].state_count || setup->wounds[i].hp <= 0)
            setup->wounds[left++] = setup->wounds[i];
        else
            wound(setup->model, &setup->wounds[i]);
    }
    setup->wound_count = left;
    if (setup->model->troop_id)
        add_enemies(setup->model);
    study_side(setup->model, &setup->model->party);
    study_side(setup->model, &setup->model->troop);
}

static struct rm_battle *copy_model(const struct fray_setup *setup, uint64_t seed,
                                    struct fray_battle *base)
{
    struct rm_battle *battle = (struct rm_battle *)base;

    rm_copy_battle(battle, ((const struct rm_setup *)setup)->model);
    rng_seed(&base->rng, seed);
    return battle;
}

void rm_start(const struct fray_setup *setup, uint64_t seed, struct fray_battle *base)
{
    const struct rm_setup *own = (const struct rm_setup *)setup;
    struct rm_battle *battle = copy_model(setup, seed, base);

    for (size_t i = 0; i < own->wound_count; i++)
        wound(battle, &own->wounds[i]);
}

static void copy_actors(struct rm_battle *to, const struct rm_battle *from)
{
    rm_ref shift = to->layout.actors - from->layout.actors; /* It may wrap around. */

    to->actor_count = from->actor_count;
    memcpy(rm_actor_at(to, 0), rm_actor_at(from, 0),
           (size_t)from->actor_count * from->layout.actor_size);
    for (size_t i = 0; i < to->actor_count; i++) {
        rm_actor_at(to, i)->ref += shift;
        rm_actor_at(to, i)->pace = (struct rm_pace){ 0 };
        /* With a new index it gets its caches in this battle. */
        rm_actor_at(to, i)->index = -1;
        rm_actor_at(to, i)->matchups = 0;
        rm_actor_at(to, i)->kept_skills.are_known = false;
    }
    to->roster_count = from->roster_count;
    for (int32_t place = 0; place < to->roster_count; place++)
        to->roster[place] = from->roster[place] + shift;
    rm_update_party(to);
}

void rm_copy_party(struct rm_battle *to, const struct rm_battle *from)
{
    copy_actors(to, from);
    to->entry_count =
        (uint32_t)(rm_dictionary_seek(from, rm_key(RM_KEY_LETTER, 0)) - rm_entries(from));
    memcpy(rm_entries(to), rm_entries(from), to->entry_count * sizeof(struct rm_entry));
    memcpy(to->switches, from->switches, rm_switch_words(rm_game(from)) * sizeof(uint64_t));
    memcpy(to->last, from->last, sizeof to->last);
    to->has_odd_speeds |= from->has_odd_speeds;
    to->flags_seen |= from->flags_seen;
    to->gold = from->gold;
    to->steps = from->steps;
    to->battles = from->battles;
    to->wins = from->wins;
    to->escapes = from->escapes;
}

void rm_carry(const struct fray_battle *ended, const struct interlude *interlude,
              const struct fray_setup *next, uint64_t seed, struct fray_battle *base,
              struct sink *sink)
{
    struct rm_battle *battle = copy_model(next, seed, base);

    rm_copy_party(battle, (const struct rm_battle *)ended);
    battle->sink = sink;
    rm_spend_interlude(battle, interlude);
    battle->sink = NULL;
    if (!battle->party.alive)
        battle_end(base, FRAY_DEFEAT, sink);
}

/* A game that has crashed keeps its last save, and one that has run out of turns is tidied up. */
void rm_absorb(struct rm_battle *party, const struct rm_battle *battle)
{
    if (battle->base.outcome == FRAY_ERROR)
        return;
    rm_copy_party(party, battle);
    if (battle->base.outcome == FRAY_TIMEOUT)
        rm_clean_up(party);
    else if (battle->base.outcome == FRAY_DEFEAT && !battle->can_lose)
        rm_end_game(party);
    else if (battle->reserved_count)
        rm_reserve_event(party, battle->reserved[0]);
    rm_close_request(party);
    rm_note_progress(party);
}
