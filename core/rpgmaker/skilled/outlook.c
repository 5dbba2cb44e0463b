#include "core/rpgmaker/skilled/outlook.h"

#include "core/rpgmaker/battlers/upkeep.h"
#include "core/rpgmaker/skilled/baseline.h"

/* What a turn costs even against a harmless enemy, as a share of a member's HP. */
#define TIME_COST 0.015
/* The party hurries once it expects to need more than this share of the turns that are left. */
#define HURRY_AT 1.5
/* The turns that go to waste on each enemy, in misses and overkill. */
#define WASTED_TURNS 0.3
#define GRAIN 0.67
/* How much it holds a low place in the order against a foe, when it picks one to attack. */
#define FOCUS 0.76
#define LONGEST_FIGHT 60.0
/* How much of its threat an enemy keeps while it cannot act. */
#define IDLE_THREAT 0.64
/* The weights of an enemy's healing and states, beside its damage. */
#define MENDING_THREAT 0.82
#define HINDRANCE_THREAT 0.38
/* A member's HP starts to matter once it expects to lose this share, and does in full at that. */
#define NEED_FROM 0.28
#define NEED_SPAN 1.1
/* The party wants to end with this share of its HP. */
#define RESERVE 0.37
/* A death costs shares of the loss that it prolongs and of the member's HP, and more if last. */
#define DEATH_DELAY 2.1
#define DEATH_HP 0.51
#define LAST_STAND 0.2
/* With this many fights ahead it is as thrifty as it gets. */
#define MANY_FIGHTS 5.0

/* How often a battler acts in a turn. */
static double pace_of(const struct rm_battler *who, double reference)
{
    return reference > 0 ? who->speed / reference : 1;
}

/* How many turns an enemy has before the chooser's next. A player picks up that rhythm. */
static double turns_before(const struct rm_battle *battle, const struct rm_battler *enemy,
                           const struct rm_battler *chooser)
{
    if (enemy->restriction > RM_HIT_ENEMY)
        return 0;
    return battle->timed ? floor(enemy->gauge.charge + 0.1 + enemy->speed / chooser->speed) : 1;
}

static void add_odds(struct rm_damage_odds *sum, const struct rm_damage_odds *more, double times)
{
    sum->mean += times * more->mean;
    sum->variance += times * more->variance;
}

/* Returns the foe's hindrance. */
static double gauge_threat(struct rm_outlook *outlook, struct rm_foe *foe, double pace,
                           double next_turns)
{
    const struct rm_battle *battle = outlook->view.battle;
    struct rm_patterns open = rm_open_patterns(battle, foe->who);
    struct rm_threat room;
    const struct rm_threat *threat = rm_next_threat(&outlook->view, foe->who, open, &room);

    foe->next = next_turns * threat->damage;
    EACH_BIT(index, battle->party.alive)
        add_odds(&outlook->allies[index].next, &threat->to[index], next_turns);
    if (open.has_rhythm)
        threat = rm_usual_threat(&outlook->view, foe->who, open, &room);
    EACH_BIT(index, battle->party.alive)
        add_odds(&outlook->allies[index].usual, &threat->to[index], pace);
    foe->threat = pace * threat->damage;
    foe->mending = pace * threat->mending;
    return pace * threat->hindrance;
}

/* Until share_out(), an ally's `share` sums its part in the damage to each foe. */
static void gauge_power(struct rm_outlook *outlook, struct rm_foe *foe, double reference)
{
    const struct rm_battle *battle = outlook->view.battle;
    const struct rm_powers *powers = rm_powers_against(&outlook->view, foe->who);
    double power = 0;

    EACH_BIT(index, battle->party.alive)
        power += powers->of[index] * pace_of(outlook->allies[index].who, reference);
    foe->power = rm_max(power, foe->who->stats[RM_MHP] / LONGEST_FIGHT / 4);
    for (int32_t index = 0; index < battle->party.count; index++)
        outlook->allies[index].share += powers->of[index] / foe->power;
}

/* Returns how many there are. */
static size_t gauge_foes(struct rm_outlook *outlook, const struct rm_battler *chooser,
                         struct rm_foe **foes)
{
    const struct rm_battle *battle = outlook->view.battle;
    double reference = battle->timed ? rm_reference_speed(battle) : 0;
    double hindrances[RM_TROOP_LIMIT];
    double damage = 0;
    size_t count = 0;

    EACH_BIT(index, battle->troop.alive) {
        const struct rm_battler *enemy = rm_member(battle, &battle->troop, index);
        struct rm_foe *foe = foes[count] = &outlook->foes[index];

        foe->who = enemy;
        foe->hp = rm_max(enemy->hp, 1);
        foe->survival = foe->novelty = 1;
        hindrances[count++] = gauge_threat(outlook, foe, pace_of(enemy, reference),
                                           turns_before(battle, enemy, chooser));
        gauge_power(outlook, foe, reference);
        outlook->next += foe->next;
        damage += foe->threat;
    }
    /* A turn that it takes from the party costs what the whole troop does in one. */
    for (size_t i = 0; i < count; i++) {
        struct rm_foe *foe = foes[i];
        double delay = HINDRANCE_THREAT * hindrances[i] / battle->party.count +
                       MENDING_THREAT * rm_min(foe->mending / foe->power, 1);
        double regeneration = foe->who->stats[RM_MHP] * foe->who->stats[RM_HRG];
        double progress = rm_max(foe->power - regeneration - foe->mending / 2, foe->power / 3);

        foe->threat += delay * damage + TIME_COST * outlook->mean_max_hp;
        if (foe->who->restriction > RM_HIT_ENEMY && count > 1)
            foe->threat *= IDLE_THREAT;
        foe->grain = GRAIN * foe->power / rm_max(count_bits(battle->party.alive), 1);
        foe->turns = rm_min(rm_max(foe->hp, foe->grain) / progress, LONGEST_FIGHT) + WASTED_TURNS;
    }
    return count;
}

static void sort_foes(struct rm_foe **foes, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct rm_foe *moved = foes[i];
        size_t place = i;

        for (; place &&
               foes[place - 1]->threat * moved->turns < moved->threat * foes[place - 1]->turns;
             place--)
            foes[place] = foes[place - 1];
        foes[place] = moved;
    }
}

static double haste(const struct rm_outlook *outlook)
{
    const struct rm_battle *battle = outlook->view.battle;
    double left = (double)battle->max_turns - battle->base.turn;
    double pressure = rm_clamp(outlook->turns / (HURRY_AT * rm_max(left, 1)), 1, 2);

    return pressure * pressure;
}

static void run_race(struct rm_outlook *outlook, struct rm_foe **foes, size_t count)
{
    double threat = 0;

    for (size_t i = 0; i < count; i++) {
        foes[i]->wait = outlook->turns;
        outlook->turns += foes[i]->turns;
        outlook->loss += foes[i]->threat * outlook->turns;
    }
    double hurry = haste(outlook);

    for (size_t i = count; i--;) {
        threat += foes[i]->threat;
        foes[i]->turn_worth = hurry * threat;
        outlook->hp_worth = foes[i]->hp_worth = hurry * threat / foes[i]->power;
    }
}

static void share_out(struct rm_outlook *outlook)
{
    const struct rm_side *party = &outlook->view.battle->party;
    double living = rm_max(count_bits(party->alive), 1);
    double shares = 1e-9, usual = 1e-9, hp = 0;

    EACH_BIT(index, party->alive) {
        shares += outlook->allies[index].share;
        usual += outlook->allies[index].usual.mean;
        hp += outlook->allies[index].hp;
    }
    outlook->shortfall = rm_max(outlook->loss - (1 - RESERVE) * hp, 0);
    for (struct rm_ally *ally = outlook->allies; ally < outlook->allies + party->count; ally++) {
        double loss = outlook->loss * ally->usual.mean / usual;

        ally->share = rm_min(ally->share / shares, 1);
        ally->need = rm_clamp((loss / rm_max(ally->hp, 1) - NEED_FROM) / NEED_SPAN, 0, 1);
        /* Half of a member's part is to be there at all, as a target and a pair of hands. */
        double part = (ally->share + 1 / living) / 2;
        double stake = DEATH_DELAY * outlook->loss * part + DEATH_HP * ally->who->stats[RM_MHP];

        ally->death_cost = ally->who->dead ? stake : stake / (1 + LAST_STAND - part);
    }
}

void rm_refocus(struct rm_outlook *outlook)
{
    uint64_t alive = outlook->view.battle->troop.alive;
    double highest = 0;

    EACH_BIT(index, alive) {
        struct rm_foe *foe = &outlook->foes[index];
        double turns = rm_max(foe->hp, foe->grain) / foe->power + WASTED_TURNS;

        foe->focus = foe->threat / turns;
        highest = rm_max(highest, foe->survival * foe->focus);
    }
    EACH_BIT(index, alive) {
        struct rm_foe *foe = &outlook->foes[index];

        foe->focus = 1 - FOCUS * rm_max(1 - foe->focus / highest, 0);
    }
}

void rm_look_out(struct rm_outlook *outlook, const struct rm_battler *chooser, size_t fights_ahead)
{
    const struct rm_battle *battle = outlook->view.battle;
    struct rm_foe *foes[RM_TROOP_LIMIT];
    double max_hp = 0;

    RM_EACH_MEMBER(actor, battle, &battle->party) {
        outlook->allies[actor->index] =
            (struct rm_ally){ .who = actor, .hp = actor->hp, .novelty = 1 };
        max_hp += actor->stats[RM_MHP];
    }
    outlook->mean_max_hp = max_hp / battle->party.count;
    outlook->turns = outlook->loss = outlook->next = outlook->hp_worth = 0;
    outlook->thrift = rm_min((double)fights_ahead / MANY_FIGHTS, 1);
    size_t count = gauge_foes(outlook, chooser, foes);

    sort_foes(foes, count);
    run_race(outlook, foes, count);
    rm_refocus(outlook);
    share_out(outlook);
}
