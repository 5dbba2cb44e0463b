/* Who acts when in a turn. Nothing here branches on a roll, which no processor could predict. */
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/flow/flow.h"

enum {
    LINE_LIMIT = RM_FRONT_LIMIT + RM_TROOP_LIMIT,
    ABREAST = 12,
    PLACES = 64,       /* More than a line has. */
    FASTEST = 1 << 24, /* Above any sum of four small integers. */
};

/* A higher key goes first. No two are equal, since they end in the place in the line. */
struct line_up {
    rm_ref refs[LINE_LIMIT];
    double speeds[LINE_LIMIT]; /* Only if they are odd. */
    union {
        int32_t keys[LINE_LIMIT + ABREAST];
        four_integers fours[(LINE_LIMIT + ABREAST) / 4];
    };
};

static double roll_speed(struct rm_battle *battle, const struct rm_battler *who,
                         const struct rm_usable *usable)
{
    double agility = who->stats[RM_AGI];
    double speed = agility + rm_random_int(battle, floor(5 + agility / 4));

    if (!usable)
        return speed;
    speed += usable->speed;
    return usable == who->attack ? speed + who->attack_speed : speed;
}

/* The same in integers, for a battle without odd speeds. */
static INLINED int32_t roll_whole_speed(struct rm_battle *battle, const struct rm_battler *who,
                                        const struct rm_usable *usable)
{
    int32_t agility = who->whole_agility;
    int32_t speed = agility + (int32_t)rng_below(&battle->base.rng, 5 + (uint32_t)agility / 4);

    if (SELDOM(!usable))
        return speed;
    if (SELDOM(who->whole_attack_speed) && usable == who->attack)
        speed += who->whole_attack_speed;
    return speed + usable->whole_speed;
}

static int32_t key_of(int32_t speed, size_t place)
{
    return speed * PLACES - (int32_t)place;
}

/* A battler is as slow as its slowest action, so one without any comes first. */
static double roll_battler(struct rm_battle *battle, const struct rm_battler *who)
{
    double speed = INFINITY;

    for (size_t i = 0; i < who->action_count; i++)
        speed = rm_min(speed, roll_speed(battle, who, rm_actions(battle, who)[i].usable));
    return speed;
}

OUT_OF_LINE static int32_t roll_whole_battler(struct rm_battle *battle,
                                              const struct rm_battler *who)
{
    return (int32_t)rm_min(roll_battler(battle, who), FASTEST);
}

/* The fallen come first, so only an event could get one up in time for its go. */
static INLINED size_t line_up_side(struct rm_battle *battle, const struct rm_side *side,
                                   struct line_up *line, size_t count, bool is_odd)
{
    bool has_events = battle->has_pages | battle->reserved_count | battle->call_count;

    RM_EACH_MEMBER(who, battle, side) {
        if (!is_odd && USUALLY(who->action_count == 1))
            line->keys[count] =
                key_of(roll_whole_speed(battle, who, rm_actions(battle, who)->usable), count);
        else if (!(who->action_count | rm_is_alive(who) | has_events))
            continue;
        else if (is_odd)
            line->speeds[count] = roll_battler(battle, who);
        else
            line->keys[count] = key_of(roll_whole_battler(battle, who), count);
        line->refs[count++] = who->ref;
    }
    return count;
}

static INLINED size_t line_up(struct rm_battle *battle, struct line_up *line, bool is_odd)
{
    size_t count = 0;

    if (battle->advantage != RM_SURPRISE)
        count = line_up_side(battle, &battle->party, line, count, is_odd);
    if (battle->advantage != RM_PREEMPTIVE)
        count = line_up_side(battle, &battle->troop, line, count, is_odd);
    return count;
}

/* How many are slower stands in for each speed. */
OUT_OF_LINE static size_t line_up_oddly(struct rm_battle *battle, struct line_up *line)
{
    size_t count = line_up(battle, line, true);

    for (size_t place = 0; place < count; place++) {
        int32_t slower = 0;

        for (size_t other = 0; other < count; other++)
            slower += line->speeds[other] < line->speeds[place];
        line->keys[place] = key_of(slower, place);
    }
    return count;
}

/* Counts how many in the line are ahead of each of ABREAST, from `first` on. */
static INLINED void count_ahead(const struct line_up *line, size_t count, size_t first,
                                int32_t ahead[ABREAST])
{
    const four_integers *keys = &line->fours[first / 4];
    four_integers a = { 0 }, b = a, c = a;

    for (size_t i = 0; i < count; i++) {
        a -= keys[0] < line->keys[i];
        b -= keys[1] < line->keys[i];
        c -= keys[2] < line->keys[i];
    }
    memcpy(ahead, &a, sizeof a);
    memcpy(ahead + 4, &b, sizeof b);
    memcpy(ahead + 8, &c, sizeof c);
}

OUT_OF_LINE void rm_order_actions(struct rm_battle *battle)
{
    struct line_up line;
    int32_t ahead[LINE_LIMIT + ABREAST];

    memset(line.keys, 0, ABREAST * sizeof *line.keys);
    size_t count = SELDOM(battle->has_odd_speeds) ? line_up_oddly(battle, &line)
                                                  : line_up(battle, &line, false);

    if (SELDOM(count > ABREAST))
        memset(line.keys + count, 0, ABREAST * sizeof *line.keys);
    for (size_t first = 0; first < count; first += ABREAST)
        count_ahead(&line, count, first, ahead + first);
    for (size_t i = 0; i < count; i++)
        battle->queue[ahead[i]] = line.refs[i];
    battle->queue_next = 0;
    battle->queue_count = (uint8_t)count;
}
