/* Which commands are legal. The list of options and the check of a command share each rule. */
#include "core/phase/command.h"

#include "core/phase/play.h"

/* What a hero's medals do to every price (A3). */
struct tariff {
    int surcharge;
    bool in_hp;
};

static inline struct tariff tariff_of(const struct phase_battle *b, const struct phase_actor *hero)
{
    /* The loader lets no test that draws bear on these two stats, so nothing is written. */
    struct phase_battle *unchanged = (struct phase_battle *)b;
    int copies = phase_stat(unchanged, hero, TRAIT_PAY_WITH_HP, NULL);

    return (struct tariff){ phase_stat(unchanged, hero, STAT_COST, NULL) - copies, copies > 0 };
}

static struct phase_cost cost_under(struct tariff tariff, const struct phase_move *skill)
{
    int price = skill->tp + skill->hp;

    if (SELDOM(tariff.surcharge) && price)
        price = phase_max(price + tariff.surcharge, 1);
    return (struct phase_cost){ phase_min(price, 99), tariff.in_hp || skill->hp };
}

struct phase_cost phase_cost(const struct phase_battle *b, const struct phase_actor *hero,
                             const struct phase_move *skill)
{
    return cost_under(tariff_of(b, hero), skill);
}

/* Who can be aimed at now (P2). It is worked out once for a whole list of options. */
struct candidates {
    uint64_t in_reach; /* Byte n is the set of enemies that the reach n covers. */
    uint32_t living, fallen;
};

static struct candidates survey(const struct phase_battle *b)
{
    /* For each position, a 1 in the byte of each reach that covers it. */
    static const uint64_t reaches_covering[] = {
        [AT_GROUND] = 0x0100010001000100,
        [AT_FLYING] = 0x0101000001010000,
        [AT_UNDERGROUND] = 0x0101010100000000,
        [AT_AWAY] = 0,
    };
    /* No check is owed while moves are chosen, so the heroes without HP are the dead ones. */
    struct candidates candidates = { .living = phase_living_heroes(b), .fallen = b->dead };

    EACH_BIT(slot, b->row)
        candidates.in_reach |= reaches_covering[b->actors[slot].position] << slot;
    return candidates;
}

static inline uint32_t targets_in(const struct candidates *candidates, int user,
                                  const struct phase_move *move)
{
    if (move->scope == SCOPE_SELF)
        return BIT(user);
    if (move->scope == SCOPE_HERO || move->scope == SCOPE_HEROES)
        return candidates->living | (move->revives ? candidates->fallen : 0);
    uint32_t enemies = candidates->in_reach >> 8 * move->reach & EVERY_SLOT;

    return move->front_only ? enemies & -enemies : enemies;
}

uint32_t phase_legal_targets(const struct phase_battle *b, int user, const struct phase_move *move)
{
    struct candidates candidates = survey(b);

    return targets_in(&candidates, user, move);
}

struct row phase_command_move(const struct phase_battle *b, const struct fray_command *command)
{
    const struct phase_actor *hero = &b->actors[FIRST_HERO + command->actor];

    if (command->action == VERB_ATTACK)
        return (struct row){ TABLE_SKILLS, phase_game_of(b)->heroes[hero->who.id].basic };
    return (struct row){ command->action == VERB_ITEM ? TABLE_ITEMS : TABLE_SKILLS, command->id };
}

static bool has_move(int32_t verb)
{
    return verb == VERB_ATTACK || verb == VERB_SKILL || verb == VERB_ITEM;
}

bool phase_aims_at_enemy(const struct phase_battle *b, const struct fray_command *command)
{
    return has_move(command->action) &&
           phase_move_of(phase_game_of(b), phase_command_move(b, command))->scope == SCOPE_ENEMY;
}

/* The members of a team skill with its user; none if one of them is missing or not free. */
static uint32_t free_team(const struct phase_battle *b, int user, const struct phase_move *skill)
{
    uint32_t team = BIT(user);

    for (int32_t i = 0; i < skill->team_count; i++) {
        uint32_t member = 0;

        EACH_BIT(hero, b->heroes) {
            if (b->actors[hero].who.id == skill->team[i] && phase_is_free(&b->actors[hero]))
                member = BIT(hero);
        }
        if (!member)
            return 0;
        team |= member;
    }
    return team;
}

static inline bool has_team(const struct phase_battle *b, int user, const struct phase_move *skill)
{
    return USUALLY(!skill->team_count) || free_team(b, user, skill);
}

static inline bool can_pay(const struct phase_battle *b, int user, struct phase_cost cost)
{
    return cost.amount <= (SELDOM(cost.in_hp) ? b->actors[user].hp - 1 : b->goods.tp);
}

/* Each of these gives the reason against a free hero's command, or NULL. */

static const char *against_skills(const struct phase_actor *hero)
{
    if (phase_has(hero, IS_TAUNTED))
        return "a taunted hero cannot use skills";
    return phase_has(hero, IS_INK) ? "an inked hero cannot use skills" : NULL;
}

static const char *against_skill(const struct phase_battle *b, int user, struct tariff tariff,
                                 const struct phase_move *skill)
{
    struct phase_cost cost = cost_under(tariff, skill);

    if (!can_pay(b, user, cost))
        return cost.in_hp ? "the hero cannot pay the skill's cost and keep 1 HP"
                          : "the party has too little TP for this skill";
    return has_team(b, user, skill) ? NULL
                                    : "a team skill needs all its members in the party and free";
}

static const char *against_items(const struct phase_actor *hero)
{
    if (phase_has(hero, IS_TAUNTED))
        return "a taunted hero cannot use items";
    return phase_has(hero, IS_STICKY) ? "a sticky hero cannot use items" : NULL;
}

static const char *against_relay(const struct phase_actor *hero)
{
    if (phase_has(hero, IS_TAUNTED))
        return "a taunted hero cannot relay";
    return hero->relayed ? "this hero has already relayed in this round" : NULL;
}

static const char *against_rearranging(const struct phase_battle *b)
{
    EACH_BIT(i, phase_living_heroes(b)) {
        if (!b->actors[i].actions)
            return "the formation can change only while every living hero has an action left";
    }
    return b->hero_count < 2 ? "a lone hero has no formation to change" : NULL;
}

static uint32_t relay_receivers(const struct phase_battle *b)
{
    const uint32_t barring = STOPPERS | BIT(IS_TAUNTED) | BIT(IS_BRACED);
    uint32_t receivers = 0;

    EACH_BIT(i, phase_living_heroes(b))
        receivers |= (uint32_t) !(b->actors[i].conditions & barring) << i;
    return receivers;
}

/* From a set of actors of one side to the numbers by which commands name them. */
static uint32_t as_targets(uint32_t actors)
{
    return actors & EVERY_SLOT ? actors : actors >> FIRST_HERO;
}

static bool needs_a_choice(const struct phase_move *move)
{
    return move->scope == SCOPE_ENEMY || move->scope == SCOPE_HERO;
}

/* A list of options in the making. Its functions are inline, so that it stays in registers. */
struct menu {
    const struct phase_battle *b;
    struct candidates candidates;
    struct fray_option *next, *end;
};

static inline void offer(struct menu *menu, int user, enum phase_verb verb, int32_t id,
                         uint32_t actors)
{
    uint32_t targets = as_targets(actors);
    int32_t first = targets ? lowest_bit(targets) : FRAY_NO_TARGET;

    if (menu->next < menu->end)
        *menu->next++ =
            (struct fray_option){ { user - FIRST_HERO, (int32_t)verb, id, first }, targets };
}

static inline void offer_move(struct menu *menu, int user, enum phase_verb verb, int32_t id,
                              const struct phase_move *move)
{
    uint32_t targets = targets_in(&menu->candidates, user, move);

    if (targets)
        offer(menu, user, verb, id, needs_a_choice(move) ? targets : 0);
}

static inline void offer_skills(struct menu *menu, int user)
{
    const struct phase_battle *b = menu->b;
    const struct phase_move *moves = phase_game_of(b)->moves;
    const struct phase_kit *kit = &b->kits[user - FIRST_HERO];
    struct tariff tariff = tariff_of(b, &b->actors[user]);

    for (int32_t i = 0, count = kit->skill_count; i < count; i++) {
        const struct phase_move *skill = &moves[kit->skills[i]];

        if (can_pay(b, user, cost_under(tariff, skill)) && has_team(b, user, skill))
            offer_move(menu, user, VERB_SKILL, kit->skills[i], skill);
    }
}

/* An item has the same targets whoever uses it, so the first user's options serve for all. */
static inline void offer_items(struct menu *menu, uint32_t users)
{
    const struct phase_goods *goods = &menu->b->goods;
    const struct phase_move *items = phase_game_of(menu->b)->items;
    const struct fray_option *first = menu->next;

    for (int32_t i = 0, count = goods->bag_count; i < count; i++) {
        int16_t item = goods->bag[i];

        if (!i || item != goods->bag[i - 1])
            offer_move(menu, lowest_bit(users), VERB_ITEM, item, &items[item]);
    }
    const struct fray_option *last = menu->next;

    EACH_BIT(user, users & (users - 1)) {
        for (const struct fray_option *item = first; item < last && menu->next < menu->end;
             item++) {
            *menu->next = *item;
            menu->next++->command.actor = (int32_t)user - FIRST_HERO;
        }
    }
}

/* Any free hero could give these, so they are listed once, and each pair for a swap too. */
static inline void offer_rearranging(struct menu *menu, uint32_t free_heroes)
{
    uint32_t partners = menu->b->heroes;

    offer(menu, lowest_bit(free_heroes), VERB_ROTATE, 0, 0);
    EACH_BIT(user, free_heroes) {
        partners &= ~BIT(user);
        if (partners)
            offer(menu, (int)user, VERB_SWAP, 0, partners);
    }
}

size_t phase_options(const struct phase_battle *b, bool rearranging, struct fray_option *options,
                     size_t room)
{
    const struct phase_game *game = phase_game_of(b);
    struct menu menu = { b, survey(b), options, options + room };
    uint32_t free_heroes = 0;
    uint32_t item_users = 0;

    EACH_BIT(user, b->heroes) {
        const struct phase_actor *hero = &b->actors[user];

        if (!phase_is_free(hero))
            continue;
        free_heroes |= BIT(user);
        offer_move(&menu, (int)user, VERB_ATTACK, 0,
                   &game->moves[game->heroes[hero->who.id].basic]);
        if (menu.next == menu.end)
            return room;
    }
    EACH_BIT(user, free_heroes)
        offer(&menu, (int)user, VERB_PASS, 0, 0);
    uint32_t receivers = relay_receivers(b);

    EACH_BIT(user, free_heroes) {
        const struct phase_actor *hero = &b->actors[user];

        if (!against_skills(hero))
            offer_skills(&menu, (int)user);
        if (!against_relay(hero) && (receivers & ~BIT(user)))
            offer(&menu, (int)user, VERB_RELAY, 0, receivers & ~BIT(user));
        if (!against_items(hero))
            item_users |= BIT(user);
    }
    if (item_users)
        offer_items(&menu, item_users);
    if (rearranging && free_heroes && !against_rearranging(b))
        offer_rearranging(&menu, free_heroes);
    return (size_t)(menu.next - options);
}

/* All but the target. */
static struct phase_refusal check_verb(const struct phase_battle *b,
                                       const struct fray_command *command)
{
    int user = FIRST_HERO + command->actor;
    const struct phase_actor *hero = &b->actors[user];
    const struct phase_move *moves = phase_game_of(b)->moves;

    switch (command->action) {
    case VERB_ATTACK:
    case VERB_PASS:
        return (struct phase_refusal){ 0 };
    case VERB_SKILL:
        if (phase_find(b->kits[command->actor].skills, b->kits[command->actor].skill_count,
                       command->id) < 0)
            return (struct phase_refusal){ "id", "the hero does not have this skill" };
        if (against_skills(hero))
            return (struct phase_refusal){ "action", against_skills(hero) };
        return (struct phase_refusal){ "id", against_skill(b, user, tariff_of(b, hero),
                                                           &moves[command->id]) };
    case VERB_ITEM:
        if (phase_find(b->goods.bag, b->goods.bag_count, command->id) < 0)
            return (struct phase_refusal){ "id", "this item is not in the bag" };
        return (struct phase_refusal){ "action", against_items(hero) };
    case VERB_RELAY:
        return (struct phase_refusal){ "action", against_relay(hero) };
    case VERB_ROTATE:
    case VERB_SWAP:
        return (struct phase_refusal){ "action", against_rearranging(b) };
    case VERB_FLEE:
        return (struct phase_refusal){ "action",
                                       b->terms.can_flee ? NULL : "this battle cannot be fled" };
    default:
        return (struct phase_refusal){ "action", "there is no such action" };
    }
}

/* The actors that a command may be aimed at, and why no other will do. */
struct choice {
    uint32_t actors;
    const char *reason; /* NULL if the command takes them all. */
};

static struct choice choice_for(const struct phase_battle *b, const struct fray_command *command)
{
    int user = FIRST_HERO + command->actor;

    if (command->action == VERB_RELAY)
        return (struct choice){ relay_receivers(b) & ~BIT(user),
                                "a relay goes to another hero, not stopped, taunted or braced" };
    if (command->action == VERB_SWAP)
        return (struct choice){ b->heroes & ~BIT(user), "a swap needs another hero" };
    if (!has_move(command->action))
        return (struct choice){ BIT(user), NULL };
    const struct phase_move *move = phase_move_of(phase_game_of(b), phase_command_move(b, command));
    struct choice choice = { phase_legal_targets(b, user, move), NULL };

    if (move->scope == SCOPE_ENEMY)
        choice.reason = move->front_only ? "this move reaches only the first enemy in its reach"
                                         : "this enemy is not in the row, or out of reach";
    else if (move->scope == SCOPE_HERO)
        choice.reason = "this hero is not in the party, is eaten, or is dead and needs a revival";
    return choice;
}

static void accept_command(struct phase_battle *b, const struct fray_command *command,
                           uint32_t targets, bool chosen)
{
    struct phase_action *action = &b->action;
    int user = FIRST_HERO + command->actor;

    *action = (struct phase_action){
        .user = user,
        .who = b->actors[user].who,
        .verb = (enum phase_verb)command->action,
        .id = command->action == VERB_ITEM ? command->id : 0,
        .target = chosen ? lowest_bit(targets) : NOBODY,
    };
    phase_script_begin(b, user);
    b->script.targets = targets;
    if (has_move(command->action))
        phase_script_load(b, phase_command_move(b, command));
    if (command->action == VERB_SKILL) {
        const struct phase_move *skill = &phase_game_of(b)->moves[command->id];

        action->cost = phase_cost(b, &b->actors[user], skill);
        action->team = skill->team_count ? free_team(b, user, skill) : 0;
    }
    b->base.awaited = 0;
    b->stage = phase_call(b, STAGE_COMMAND, STAGE_HERO_PHASE);
}

struct phase_refusal phase_aim_and_submit(struct phase_battle *b,
                                          const struct fray_command *command,
                                          enum phase_grade grade)
{
    struct choice choice = choice_for(b, command);
    uint32_t targets = choice.actors;

    if (choice.reason && command->target == FRAY_NO_TARGET)
        targets &= -targets;
    else if (choice.reason && command->target >= 0 && command->target < PHASE_HERO_LIMIT)
        targets &= BIT(command->target + (targets & EVERY_SLOT ? 0 : FIRST_HERO));
    else if (choice.reason)
        targets = 0;
    if (!targets && choice.actors)
        return (struct phase_refusal){ "target", choice.reason };
    if (!targets)
        return (struct phase_refusal){ "action", "there is nobody whom this can be aimed at" };
    accept_command(b, command, targets, choice.reason != NULL);
    b->script.grade = grade;
    return (struct phase_refusal){ 0 };
}

struct phase_refusal phase_submit(struct phase_battle *b, const struct fray_command *command,
                                  enum phase_grade grade)
{
    if (!b->base.awaited)
        return (struct phase_refusal){ "action", "the battle is not waiting for a command" };
    if (command->actor < 0 || command->actor >= b->hero_count)
        return (struct phase_refusal){ "member", "the party has no such member" };
    if (!phase_is_free(&b->actors[FIRST_HERO + command->actor]))
        return (struct phase_refusal){ "member", "this hero is stopped or has no action left" };
    struct phase_refusal refusal = check_verb(b, command);

    return refusal.reason ? refusal : phase_aim_and_submit(b, command, grade);
}
