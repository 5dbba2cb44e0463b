#include "core/rpgmaker/skilled/baseline.h"

#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/odds/odds.h"

/* A skill that can be paid for this often in a fight might as well be free. */
#define USUAL_TURNS 5.5
#define TP_PER_TURN 13.0
/* What each further target of an attack on all adds, and what healing counts beside damage. */
#define SPLASH 0.2
#define HEALING_POWER 0.51
/* In turn-based battles, what twice the agility is worth beside twice the damage. */
#define INITIATIVE 0.13
/* Damage below this share of a target's HP is as good as none. */
#define TRIFLE 0.005

enum { FAVOURITE_ATTACKS = 8, FAVOURITE_CURES = 2 };

double rm_mean_actions(const struct rm_battle *battle, const struct rm_battler *who)
{
    double count = 1;

    RM_EACH_TRAIT(trait, battle, who, RM_TRAIT_ACTION_PLUS)
        count += rm_clamp(trait.at->value, 0, 1);
    return count;
}

/* The HP that one use takes from a target; negative if it heals. */
static double mean_loss(struct rm_view *view, const struct rm_battler *user,
                        const struct rm_usable *usable, const struct rm_battler *target)
{
    struct rm_odds odds;

    rm_weigh_roughly(view->rested, user, usable, target, rm_spare(view), &odds);
    double loss = (usable->affects_hp ? rm_mean_damage(&odds) : 0) - odds.hp;
    double others = rm_friends(view->rested, target)->count - 1;
    double reach = usable->aim & RM_AIM_ALL      ? 1 + SPLASH * others
                   : usable->aim & RM_AIM_RANDOM ? rm_random_picks(usable)
                                                 : 1;
    double most = target->stats[RM_MHP];

    return isfinite(loss) ? rm_clamp(loss * odds.repeats, -most, most) * odds.hit * reach : 0;
}

static double mean_damage(struct rm_view *view, const struct rm_battler *user,
                          const struct rm_usable *usable, const struct rm_battler *target)
{
    bool harms = usable && usable->aim & RM_AIM_OPPONENTS && usable->affects_hp;

    return harms ? rm_max(mean_loss(view, user, usable, target), 0) : 0;
}

static double mean_healing(struct rm_view *view, const struct rm_battler *user,
                           const struct rm_usable *usable)
{
    return usable->aim & RM_AIM_FRIENDS ? rm_max(-mean_loss(view, user, usable, user), 0) : 0;
}

/* An actor's best few skills. Trying each state against hundreds would take too long. */
struct favourites {
    const struct rm_usable *skills[FAVOURITE_ATTACKS + FAVOURITE_CURES]; /* Some may be NULL. */
};

/* The skill in the actor's menus that follows `after`, or the first. NULL past the last. */
static const struct rm_usable *next_skill(const struct rm_battle *battle,
                                          const struct rm_battler *actor,
                                          const struct rm_usable *after)
{
    for (int32_t id = after ? after->row.id : 0; (id = rm_next_skill(battle, actor, id));) {
        if (rm_is_in_menu(battle, actor, rm_skill(battle, id)))
            return rm_skill(battle, id);
    }
    return NULL;
}

#define EACH_SKILL(skill, battle, actor) \
    for (const struct rm_usable *skill = NULL; (skill = next_skill(battle, actor, skill));)

static double attack_damage(struct rm_view *view, const struct rm_battler *user,
                            const struct rm_battler *target)
{
    bool can_attack = rm_can_use(view->rested, user, user->attack);

    return can_attack ? mean_damage(view, user, user->attack, target) : 0;
}

/* The share of its turns in which it could pay for the skill. */
static double affordable_share(const struct rm_battler *actor, const struct rm_usable *skill)
{
    double mp = rm_mp_cost(actor, skill);
    double share = mp > 0 ? rm_min(actor->mp / mp / USUAL_TURNS, 1) : 1;

    return skill->tp_cost > 0 ? rm_min(share, TP_PER_TURN / skill->tp_cost) : share;
}

#define EACH_FAVOURITE(skill, battle, actor, favourites)                         \
    for (const struct rm_usable *const *skill = (favourites)->skills;            \
         skill < (favourites)->skills + COUNT_OF((favourites)->skills); skill++) \
        if (*skill && rm_is_in_menu(battle, actor, *skill))

static double actor_damage(struct rm_view *view, const struct rm_battler *actor,
                           const struct rm_battler *enemy, const struct favourites *favourites)
{
    double plain = attack_damage(view, actor, enemy);
    double best = plain;

    EACH_FAVOURITE(skill, view->rested, actor, favourites) {
        double extra = mean_damage(view, actor, *skill, enemy) - plain;

        best = rm_max(best, plain + extra * affordable_share(actor, *skill));
    }
    return best;
}

/* Conditions are left out: sooner or later it uses each of its patterns. */
static double enemy_damage(struct rm_view *view, const struct rm_battler *enemy,
                           const struct rm_battler *actor)
{
    const struct rm_enemy *row = &rm_game(view->rested)->enemies[enemy->id];
    double sum = 0;
    double ratings = 0;

    for (const struct rm_pattern *at = row->patterns; at < row->patterns + row->pattern_count;
         at++) {
        if (!rm_can_use(view->rested, enemy, at->usable))
            continue;
        double rating = rm_max(at->rating, 1);

        sum += rating * (mean_damage(view, enemy, at->usable, actor) +
                         HEALING_POWER * mean_healing(view, enemy, at->usable));
        ratings += rating;
    }
    return ratings > 0 ? sum / ratings : 0;
}

/* Damage to one opponent in a turn. What the confused do to their own side counts against it. */
static double power(struct rm_view *view, const struct rm_battler *user,
                    const struct rm_battler *target, const struct favourites *party)
{
    double actions = rm_mean_actions(view->rested, user);

    if (rm_is_confused(user))
        return actions * attack_damage(view, user, target) * (RM_HIT_ANYONE - user->restriction);
    return actions * (user->is_actor ? actor_damage(view, user, target, &party[user->index])
                                     : enemy_damage(view, user, target));
}

static double damage_to_troop(struct rm_view *view, const struct rm_battler *actor,
                              const struct rm_usable *usable)
{
    double sum = 0;

    RM_EACH_MEMBER(enemy, view->rested, &view->rested->troop)
        sum += mean_damage(view, actor, usable, enemy);
    return sum / rm_max(view->rested->troop.count, 1);
}

/* Keeps the `count` highest, in order. */
static void rank_skill(const struct rm_usable **skills, double *scores, size_t count,
                       const struct rm_usable *skill, double score)
{
    for (size_t place = count; place-- && score > scores[place];) {
        if (place + 1 < count) {
            skills[place + 1] = skills[place];
            scores[place + 1] = scores[place];
        }
        skills[place] = skill;
        scores[place] = score;
    }
}

static struct favourites find_favourites(struct rm_view *view, const struct rm_battler *actor)
{
    struct favourites favourites = { 0 };
    double damage[FAVOURITE_ATTACKS] = { 0 }, healing[FAVOURITE_CURES] = { 0 };

    EACH_SKILL(skill, view->rested, actor) {
        double share = affordable_share(actor, skill);

        rank_skill(favourites.skills, damage, FAVOURITE_ATTACKS, skill,
                   share * damage_to_troop(view, actor, skill));
        rank_skill(favourites.skills + FAVOURITE_ATTACKS, healing, FAVOURITE_CURES, skill,
                   share * mean_healing(view, actor, skill));
    }
    return favourites;
}

/* Also sets up the rested battle. */
static void list_favourites(struct rm_view *view, struct favourites party[RM_FRONT_LIMIT])
{
    rm_rest(view);
    RM_EACH_MEMBER(actor, view->rested, &view->rested->party) {
        uint64_t key = rm_fight_key(view, RM_TOPIC_FAVOURITES, actor);
        const struct favourites *known = rm_cache_find(view->facts, key);

        party[actor->index] = known ? *known : find_favourites(view, actor);
        if (!known)
            rm_cache_add(view->facts, key, &party[actor->index], sizeof *party);
    }
}

const struct rm_powers *rm_powers_against(struct rm_view *view, const struct rm_battler *enemy)
{
    uint64_t key = rm_fight_key(view, RM_TOPIC_POWERS, enemy);
    const struct rm_powers *known = rm_cache_find(view->facts, key);

    if (USUALLY(known))
        return known;
    struct favourites party[RM_FRONT_LIMIT];
    struct rm_powers powers = { 0 };

    list_favourites(view, party);
    enemy = rm_rested(view, enemy);
    RM_EACH_MEMBER(actor, view->rested, &view->rested->party)
        powers.of[actor->index] = power(view, actor, enemy, party);
    return rm_cache_add(view->facts, key, &powers, sizeof powers);
}

static struct rm_kit find_kit(struct rm_view *view, const struct rm_battler *actor)
{
    double plain = damage_to_troop(view, actor, actor->attack);
    double most = 0;
    struct rm_kit kit = { 0 };

    EACH_SKILL(skill, view->rested, actor) {
        double mp = rm_mp_cost(actor, skill);
        double extra = damage_to_troop(view, actor, skill) - plain;

        if (skill->tp_cost > 0)
            kit.damage_per_tp = rm_max(kit.damage_per_tp, extra / skill->tp_cost);
        if (!(mp > 0))
            continue;
        kit.healing_per_mp = rm_max(kit.healing_per_mp, mean_healing(view, actor, skill) / mp);
        if (extra > most) {
            most = extra;
            kit.damage_per_mp = extra / mp;
            kit.mp_per_turn = mp;
        }
    }
    return kit;
}

const struct rm_kit *rm_kit_of(struct rm_view *view, const struct rm_battler *actor)
{
    uint64_t key = rm_fight_key(view, RM_TOPIC_KIT, actor);
    const struct rm_kit *known = rm_cache_find(view->facts, key);

    if (USUALLY(known))
        return known;
    rm_rest(view);
    struct rm_kit kit = find_kit(view, rm_rested(view, actor));

    return rm_cache_add(view->facts, key, &kit, sizeof kit);
}

/* What a battler does and takes in a turn, to compare it with itself under a state. */
struct form {
    double output, intake, regeneration, agility;
};

static double best_healing(struct rm_view *view, const struct rm_battler *actor,
                           const struct favourites *favourites)
{
    double best = 0;

    EACH_FAVOURITE(skill, view->rested, actor, favourites) {
        best = rm_max(best, mean_healing(view, actor, *skill) * affordable_share(actor, *skill));
    }
    return best;
}

static struct form form_of(struct rm_view *view, const struct rm_battler *who,
                           const struct favourites *party)
{
    const struct rm_battle *battle = view->rested;
    const struct rm_side *opponents = rm_opponents(battle, who);
    struct form form = {
        .intake = TRIFLE * who->stats[RM_MHP],
        .regeneration = who->stats[RM_MHP] * who->stats[RM_HRG],
        .agility = battle->timed ? who->speed : rm_max(who->stats[RM_AGI], 1),
    };

    RM_EACH_MEMBER(opponent, battle, opponents) {
        form.output += (power(view, who, opponent, party) + TRIFLE * opponent->stats[RM_MHP]) /
                       opponents->count;
        form.intake += power(view, opponent, who, party);
    }
    if (who->is_actor && who->restriction == RM_FREE)
        form.output +=
            HEALING_POWER * best_healing(view, who, &party[who->index]) / opponents->count;
    if (!rm_can_move(who))
        form.output = 0;
    return form;
}

static struct form usual_form(struct rm_view *view, const struct rm_battler *who,
                              const struct favourites *party)
{
    uint64_t key = rm_fight_key(view, RM_TOPIC_FORM, who);
    const struct form *known = rm_cache_find(view->facts, key);
    struct form form = known ? *known : form_of(view, who, party);

    if (!known)
        rm_cache_add(view->facts, key, &form, sizeof form);
    return form;
}

static double change(double before, double after)
{
    double ratio = after / before;

    return isfinite(ratio) ? ratio - 1 : 0;
}

static struct rm_shift compare(const struct rm_battle *battle, struct form before,
                               struct form after)
{
    double haste = change(before.agility, after.agility);
    double pace = 1 + (battle->timed ? haste : INITIATIVE * rm_min(haste, 1));

    return (struct rm_shift){
        change(before.output, after.output * pace),
        change(before.intake, after.intake),
        after.regeneration - before.regeneration,
    };
}

/* `direction` is 0 if `id` is a state. */
static struct rm_shift shift_by(struct rm_view *view, const struct rm_battler *who, int32_t id,
                                int direction)
{
    uint64_t key = rm_mix(rm_fight_key(view, RM_TOPIC_SHIFT, who),
                          (uint64_t)id << 2 | (uint64_t)(direction + 1));
    const struct rm_shift *known = rm_cache_find(view->facts, key);

    if (known)
        return *known;
    struct favourites party[RM_FRONT_LIMIT];

    list_favourites(view, party);
    struct rm_battler *subject = rm_rested(view, who);
    struct form before = usual_form(view, subject, party);

    if (direction)
        rm_add_buff(view->rested, subject, id, direction, 1);
    else
        rm_add_state(view->rested, subject, id);
    struct rm_shift shift = compare(view->rested, before, form_of(view, subject, party));

    rm_spoil_rested(view);
    rm_cache_add(view->facts, key, &shift, sizeof shift);
    return shift;
}

struct rm_shift rm_shift_by_state(struct rm_view *view, const struct rm_battler *who, int32_t state)
{
    return shift_by(view, who, state, 0);
}

struct rm_shift rm_shift_by_buff(struct rm_view *view, const struct rm_battler *who, int32_t param,
                                 int direction)
{
    return shift_by(view, who, param, direction);
}
