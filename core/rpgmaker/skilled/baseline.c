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

static double actor_damage(struct rm_view *view, const struct rm_battler *actor,
                           const struct rm_battler *enemy)
{
    double plain = attack_damage(view, actor, enemy);
    double best = plain;

    EACH_SKILL(skill, view->rested, actor)
    {
        double extra = mean_damage(view, actor, skill, enemy) - plain;

        best = rm_max(best, plain + extra * affordable_share(actor, skill));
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
                    const struct rm_battler *target)
{
    double actions = rm_mean_actions(view->rested, user);

    if (rm_is_confused(user))
        return actions * attack_damage(view, user, target) * (RM_HIT_ANYONE - user->restriction);
    return actions * (user->is_actor ? actor_damage : enemy_damage)(view, user, target);
}

const struct rm_powers *rm_powers_against(struct rm_view *view, const struct rm_battler *enemy)
{
    uint64_t key = rm_fight_key(view, RM_TOPIC_POWERS, enemy);
    const struct rm_powers *known = rm_cache_find(view->cache, key);

    if (USUALLY(known))
        return known;
    struct rm_powers powers = { 0 };

    rm_rest(view);
    enemy = rm_rested(view, enemy);
    RM_EACH_MEMBER(actor, view->rested, &view->rested->party)
        powers.of[actor->index] = power(view, actor, enemy);
    return rm_cache_add(view->cache, key, &powers, sizeof powers);
}

static double damage_to_troop(struct rm_view *view, const struct rm_battler *actor,
                              const struct rm_usable *usable)
{
    double sum = 0;

    RM_EACH_MEMBER(enemy, view->rested, &view->rested->troop)
        sum += mean_damage(view, actor, usable, enemy);
    return sum / rm_max(view->rested->troop.count, 1);
}

static struct rm_kit find_kit(struct rm_view *view, const struct rm_battler *actor)
{
    double plain = damage_to_troop(view, actor, actor->attack);
    double most = 0;
    struct rm_kit kit = { 0 };

    EACH_SKILL(skill, view->rested, actor)
    {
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
    const struct rm_kit *known = rm_cache_find(view->cache, key);

    if (USUALLY(known))
        return known;
    rm_rest(view);
    struct rm_kit kit = find_kit(view, rm_rested(view, actor));

    return rm_cache_add(view->cache, key, &kit, sizeof kit);
}

/* What a battler does and takes in a turn, to compare it with itself under a state. */
struct form {
    double output, intake, regeneration, agility;
};

static double best_healing(struct rm_view *view, const struct rm_battler *actor)
{
    double best = 0;

    EACH_SKILL(skill, view->rested, actor)
    best = rm_max(best, mean_healing(view, actor, skill) * affordable_share(actor, skill));
    return best;
}

static struct form form_of(struct rm_view *view, const struct rm_battler *who)
{
    const struct rm_battle *battle = view->rested;
    const struct rm_side *opponents = rm_opponents(battle, who);
    struct form form = {
        .intake = TRIFLE * who->stats[RM_MHP],
        .regeneration = who->stats[RM_MHP] * who->stats[RM_HRG],
        .agility = battle->timed ? who->speed : rm_max(who->stats[RM_AGI], 1),
    };

    RM_EACH_MEMBER(opponent, battle, opponents) {
        form.output +=
            (power(view, who, opponent) + TRIFLE * opponent->stats[RM_MHP]) / opponents->count;
        form.intake += power(view, opponent, who);
    }
    if (who->is_actor && who->restriction == RM_FREE)
        form.output += HEALING_POWER * best_healing(view, who) / opponents->count;
    if (!rm_can_move(who))
        form.output = 0;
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
    const struct rm_shift *known = rm_cache_find(view->cache, key);

    if (known)
        return *known;
    rm_rest(view);
    struct rm_battler *subject = rm_rested(view, who);
    struct form before = form_of(view, subject);

    if (direction)
        rm_add_buff(view->rested, subject, id, direction, 1);
    else
        rm_add_state(view->rested, subject, id);
    struct rm_shift shift = compare(view->rested, before, form_of(view, subject));

    rm_spoil_rested(view);
    rm_cache_add(view->cache, key, &shift, sizeof shift);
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
