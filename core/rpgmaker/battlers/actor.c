/* An actor's identity, levels and skills. */
#include "core/rpgmaker/battlers/actor.h"

#include "core/math/functions.h"
#include "core/rpgmaker/battle/layout.h"
#include "core/rpgmaker/battlers/battler.h"

enum { CLASS_ID_BITS = 16 };

static const struct rm_class *class_of(const struct rm_battle *battle,
                                       const struct rm_battler *actor)
{
    return &rm_game(battle)->classes[actor->class_id];
}

static int32_t max_level(const struct rm_battle *battle, const struct rm_battler *actor)
{
    return rm_game(battle)->actors[actor->id].max_level;
}

struct rm_battler *rm_find_actor(const struct rm_battle *battle, int32_t id)
{
    for (size_t i = 0; i < battle->actor_count; i++) {
        if (rm_actor_at(battle, i)->id == id)
            return rm_actor_at(battle, i);
    }
    return NULL;
}

struct rm_battler *rm_actor(struct rm_battle *battle, int32_t id)
{
    const struct rm_game *game = rm_game(battle);
    struct rm_battler *actor = rm_find_actor(battle, id);

    if (actor || !rm_exists(game, TABLE_HEROES, id))
        return actor;
    if (!rm_exists(game, RM_CLASSES, game->actors[id].class_id)) {
        rm_fault(battle, RM_FAULT_NO_CLASS, TABLE_HEROES, id);
    } else if (battle->actor_count == battle->layout.actor_capacity) {
        rm_fault(battle, RM_FAULT_NO_ROOM, TABLE_HEROES, id);
    } else {
        actor = rm_place_actor(battle, id);
        actor->class_id = game->actors[id].class_id;
        actor->hp = 1;
        rm_reset_actor(battle, actor);
    }
    return actor;
}

static uint32_t exp_key(const struct rm_battle *battle, const struct rm_battler *actor,
                        int32_t class_id)
{
    int32_t number = (int32_t)rm_actor_number(battle, actor->ref);

    return rm_key(RM_KEY_CLASS_EXP, number << CLASS_ID_BITS | class_id);
}

/* An actor keeps its EXP in each class that it has had. */
static void enter_class(struct rm_battle *battle, struct rm_battler *actor, int32_t class_id)
{
    if (class_id != actor->class_id) {
        rm_dictionary_set(battle, exp_key(battle, actor, actor->class_id), actor->exp);
        const double *kept = rm_dictionary_find(battle, exp_key(battle, actor, class_id));

        actor->exp = kept ? *kept : 0;
        actor->class_id = class_id;
    }
    rm_derive_all(battle, actor);
}

static void learn_for_levels(struct rm_battle *battle, struct rm_battler *actor, int32_t first,
                             int32_t last)
{
    const struct rm_class *class = class_of(battle, actor);

    for (size_t i = 0; i < class->learning_count; i++) {
        if (class->learnings[i].level >= first && class->learnings[i].level <= last)
            rm_learn(battle, actor, class->learnings[i].skill);
    }
}

static void reset(struct rm_battle *battle, struct rm_battler *actor, int32_t class_id)
{
    const struct rm_actor *row = &rm_game(battle)->actors[actor->id];

    actor->renamed = actor->knows_missing_skill = false;
    actor->level = row->initial_level;
    enter_class(battle, actor, class_id);
    actor->exp = rm_exp_for_level(battle, actor, actor->level);
    actor->kept_skills.are_known = false;
    memset(rm_learned(battle, actor), 0, rm_skill_words(rm_game(battle)) * sizeof(uint64_t));
    learn_for_levels(battle, actor, INT32_MIN, actor->level);
    rm_init_equips(battle, actor, row->equips, row->equip_count);
    memset(actor->growth, 0, sizeof actor->growth);
    rm_derive_all(battle, actor);
    rm_recover_all(battle, actor);
}

void rm_reset_actor(struct rm_battle *battle, struct rm_battler *actor)
{
    reset(battle, actor, rm_game(battle)->actors[actor->id].class_id);
}

/* It has never had another class, so no EXP is kept for one. */
void rm_start_in_class(struct rm_battle *battle, struct rm_battler *actor, int32_t class_id)
{
    actor->class_id = class_id;
    reset(battle, actor, class_id);
}

const char *rm_name(const struct rm_battle *battle, const struct rm_battler *who)
{
    struct row row = { who->is_actor ? TABLE_HEROES : TABLE_ENEMIES, who->id };

    return who->renamed ? rm_at(who, battle->layout.name) : game_name(battle->base.game, row);
}

void rm_rename(struct rm_battle *battle, struct rm_battler *actor, const char *name)
{
    char *room = rm_at(actor, battle->layout.name);
    size_t length = strlen(name);

    /* A name that is too long is cut between two characters of UTF-8. */
    while (length >= RM_NAME_SIZE || (length && (name[length] & 0xC0) == 0x80))
        length--;
    memmove(room, name, length);
    room[length] = '\0';
    actor->renamed = true;
}

double rm_exp_formula(const struct rm_class *class, int32_t level)
{
    const double *p = class->exp_params;
    double n = level;
    double curve = p[0] * math_pow(n - 1, 0.9 + p[2] / 250) * n * (n + 1);

    return rm_round(curve / (6 + n * n / 50 / p[3]) + (n - 1) * p[1]);
}

double rm_exp_for_level(const struct rm_battle *battle, const struct rm_battler *actor,
                        int32_t level)
{
    const struct rm_class *class = class_of(battle, actor);

    return level >= 0 && level <= class->level_count ? class->exp[level]
                                                     : rm_exp_formula(class, level);
}

/* Skills come with each level passed on the way up, and stay on the way down. */
static void follow_exp(struct rm_battle *battle, struct rm_battler *actor, int32_t shown_level)
{
    int32_t first = actor->level + 1;
    int32_t level = actor->level;

    while (level < max_level(battle, actor) &&
           actor->exp >= rm_exp_for_level(battle, actor, level + 1))
        level++;
    int32_t highest = level;

    while (level > 1 && actor->exp < rm_exp_for_level(battle, actor, level))
        level--;
    if (level == actor->level && highest == level)
        return;
    actor->level = level;
    rm_derive_stats(battle, actor, RM_ALL_PARAMS);
    actor->recheck_states = true; /* For a full refresh, which sees a level without parameters. */
    if (level != shown_level)
        rm_emit(battle, .type = RM_EVENT_LEVEL, .target = rm_who(actor), .amount = level);
    learn_for_levels(battle, actor, first, highest);
}

void rm_change_exp(struct rm_battle *battle, struct rm_battler *actor, double exp, bool shown)
{
    int32_t old_level = actor->level;
    bool knew_missing_skill = actor->knows_missing_skill;

    actor->exp = rm_max(exp, 0);
    follow_exp(battle, actor, old_level);
    if (shown && actor->level > old_level) {
        battle->message_open = true;
        /* The message names each new skill. */
        if (actor->knows_missing_skill && !knew_missing_skill)
            rm_fault(battle, RM_FAULT_NO_SKILL, RM_CLASSES, actor->class_id);
    }
    rm_refresh(battle, actor);
}

void rm_change_level(struct rm_battle *battle, struct rm_battler *actor, double level, bool shown)
{
    int32_t clamped = isnan(level) ? 1 : (int32_t)rm_clamp(level, 1, max_level(battle, actor));

    rm_change_exp(battle, actor, rm_exp_for_level(battle, actor, clamped), shown);
}

void rm_gain_exp(struct rm_battle *battle, struct rm_battler *actor, double exp)
{
    double rate = actor->stats[RM_EXR] * (actor->in_front || rm_game(battle)->reserves_gain_exp);

    rm_change_exp(battle, actor, actor->exp + rm_round(exp * rate), true);
}

bool rm_levels_safely(const struct rm_battle *battle, const struct rm_battler *actor)
{
    const struct rm_class *class = class_of(battle, actor);

    return class->is_sound && LARGER(max_level(battle, actor), actor->level) < class->level_count;
}

void rm_change_class(struct rm_battle *battle, struct rm_battler *actor, int32_t class_id,
                     bool keep_exp)
{
    double old_exp = actor->exp;
    int32_t old_level = actor->level;

    if (!rm_exists(rm_game(battle), RM_CLASSES, class_id)) {
        rm_fault(battle, RM_FAULT_NO_CLASS, TABLE_HEROES, actor->id);
        return;
    }
    enter_class(battle, actor, class_id);
    if (keep_exp)
        actor->exp = old_exp;
    /* MZ climbs from the bottom, and so teaches all of the new class's skills so far. */
    if (battle->mz)
        actor->level = 0;
    follow_exp(battle, actor, old_level);
    /* The second one drops gear that was allowed by a state which the first has erased. */
    rm_refresh(battle, actor);
    rm_refresh(battle, actor);
}

bool rm_has_learned(const struct rm_battle *battle, const struct rm_battler *actor, int32_t skill)
{
    return rm_exists(rm_game(battle), TABLE_SKILLS, skill) &&
           rm_learned(battle, actor)[skill / 64] >> skill % 64 & 1;
}

void rm_learn(struct rm_battle *battle, struct rm_battler *actor, int32_t skill)
{
    if (!rm_exists(rm_game(battle), TABLE_SKILLS, skill)) {
        actor->knows_missing_skill = true;
    } else if (!rm_has_learned(battle, actor, skill)) {
        rm_learned(battle, actor)[skill / 64] |= UINT64_C(1) << skill % 64;
        actor->kept_skills.are_known = false;
        if (actor->place >= 0)
            rm_emit(battle, .type = RM_EVENT_LEARN, .target = rm_who(actor),
                    .row = { TABLE_SKILLS, skill });
    }
}

void rm_forget(struct rm_battle *battle, struct rm_battler *actor, int32_t skill)
{
    actor->kept_skills.are_known = false;
    if (rm_has_learned(battle, actor, skill))
        rm_learned(battle, actor)[skill / 64] ^= UINT64_C(1) << skill % 64;
}

bool rm_has_skill(const struct rm_battle *battle, const struct rm_battler *actor, int32_t skill)
{
    return rm_has_learned(battle, actor, skill) ||
           (rm_exists(rm_game(battle), TABLE_SKILLS, skill) &&
            rm_has_trait(battle, actor, RM_TRAIT_SKILL_ADD, skill));
}

static int32_t next_learned(const struct rm_battle *battle, const struct rm_battler *actor,
                            int32_t after)
{
    size_t first = (size_t)after + 1;
    uint64_t wanted = UINT64_MAX << first % 64;

    for (size_t word = first / 64; word < rm_skill_words(rm_game(battle)); word++) {
        EACH_BIT(bit, rm_learned(battle, actor)[word] & wanted)
            return (int32_t)(word * 64 + bit);
        wanted = UINT64_MAX;
    }
    return 0;
}

int32_t rm_next_skill(const struct rm_battle *battle, const struct rm_battler *actor, int32_t after)
{
    int32_t next = next_learned(battle, actor, after);

    RM_EACH_TRAIT(trait, battle, actor, RM_TRAIT_SKILL_ADD) {
        int32_t id = trait.at->id;

        if (id > after && (!next || id < next) && rm_exists(rm_game(battle), TABLE_SKILLS, id))
            next = id;
    }
    return next;
}
