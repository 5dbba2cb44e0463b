#include "proto/study/verdict.h"

#include "core/memory.h"
#include "proto/lookup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CRASHES, UNWINNABLE, TOO_HARD, ENDLESS, LUCK, SLOG, HARMLESS, ATTACK_ONLY, FLAG_COUNT };

static const char *const audit_flags[FLAG_COUNT] = {
    "crashes", "unwinnable", "too_hard", "endless", "luck", "slog", "harmless", "attack_only",
};

/* Each kind of flag has a band of severities, in which its own figure places it. */
static const struct {
    double least, most;
} bands[FLAG_COUNT] = {
    { 100, 100 }, { 90, 90 }, { 60, 85 }, { 50, 59 },
    { 40, 49 },   { 30, 39 }, { 20, 20 }, { 10, 19 },
};

struct verdict {
    double gravity; /* From 0 to 1. */
    json_t *sentence;
};

static struct verdict too_hard(json_t *entry, json_t *flag)
{
    double rate = number_at(flag, "win_rate.value");
    double level = number_at(entry, "expected_level");
    double needed = number_at(entry, "strong.level_50");

    if (value_at(flag, "level"))
        return (struct verdict){
            1 - 2 * rate,
            json_sprintf("At level %.0f, a careful player wins only %.0f%% of the time.",
                         number_at(flag, "level"), 100 * rate)
        };
    if (level == 0)
        return (struct verdict){
            1 - 2 * rate, json_sprintf("A careful player wins only %.0f%% of the time.", 100 * rate)
        };
    if (needed <= level)
        return (struct verdict){ 1 - 2 * rate,
                                 json_sprintf("The party meets it at about level %.0f, where a "
                                              "careful player wins only %.0f%% of the time.",
                                              level, 100 * rate) };
    return (struct verdict){
        1 - level / needed,
        json_sprintf("The party meets it at about level %.0f, where a careful player wins %.0f%% "
                     "of the time. It takes level %.0f to win half.",
                     level, 100 * rate, needed),
    };
}

static struct verdict luck(json_t *entry)
{
    double even = number_at(entry, "strong.level_50");
    double safe = number_at(entry, "strong.level_90");

    if (safe == 0)
        return (struct verdict){
            1, json_sprintf("A careful player wins half at level %.0f, but no level makes it safe.",
                            even)
        };
    return (struct verdict){
        1 - even / safe,
        json_sprintf("Luck counts for much: a careful player wins half at level %.0f, but needs "
                     "level %.0f to win nine in ten.",
                     even, safe),
    };
}

static struct verdict weigh_flag(json_t *entry, json_t *flag, int kind)
{
    double level = number_at(flag, "level");
    double turns = number_at(flag, "turns");
    double share = number_at(flag, "share");

    switch (kind) {
    case CRASHES:
        return (struct verdict){ 1, json_sprintf("In some battles %s.", text_at(flag, "cause")) };
    case UNWINNABLE:
        return (struct verdict){
            1, level != 0 ? json_sprintf("No player ever won it, even at level %.0f.", level)
                          : json_string("No player ever won it.")
        };
    case TOO_HARD:
        return too_hard(entry, flag);
    case ENDLESS:
        return (struct verdict){
            share, json_sprintf("%.0f%% of the battles were still going at the limit of turns.",
                                100 * share)
        };
    case LUCK:
        return luck(entry);
    case SLOG:
        return (struct verdict){
            turns / 100,
            json_sprintf("It drags on for %.0f turns, even for a party that is sure to win.", turns)
        };
    case HARMLESS:
        return (struct verdict){ 1, json_string("Its enemies never did any damage to the party.") };
    default:
        return (struct verdict){
            turns / 30,
            json_sprintf(
                "It takes %.0f turns, and choosing Attack in each of them is enough to win.", turns)
        };
    }
}

static void judge_flag(json_t *entry, json_t *flag)
{
    int kind = 0;

    while (kind + 1 < FLAG_COUNT && strcmp(audit_flags[kind], text_at(flag, "flag")) != 0)
        kind++;
    struct verdict verdict = weigh_flag(entry, flag, kind);
    double gravity = fmin(fmax(verdict.gravity, 0), 1);
    double severity = bands[kind].least + gravity * (bands[kind].most - bands[kind].least);

    json_object_set_new(flag, "severity", json_integer(llround(severity)));
    json_object_set_new(flag, "summary", verdict.sentence);
}

/* For a troop that needs no look. */
static json_t *plain_sentence(json_t *entry)
{
    const char *story = text_at(entry, "story");
    double even = number_at(entry, "strong.level_50");
    double safe = number_at(entry, "strong.level_90");

    if (value_at(entry, "empty"))
        return json_string("It has no enemies.");
    if (strcmp(story, "never_fought") == 0)
        return json_string("No event or encounter of the game starts it.");
    if (*story && even == 0)
        return json_string(strcmp(story, "aborts") == 0 ? "Its own event ends the battle."
                                                        : "The story goes on after a defeat.");
    if (even < safe)
        return json_sprintf(
            "A careful player wins half at level %.0f, and nine in ten at level %.0f.", even, safe);
    if (safe > 0)
        return json_sprintf("A careful player wins nine in ten at level %.0f.", safe);
    return json_sprintf("A careful player wins %.0f%% of the time.",
                        100 * number_at(entry, "strong.win_rate.value"));
}

/* What players never meet is no concern of theirs, whatever is wrong with it. */
void judge_troop(json_t *entry)
{
    json_t *flags = value_at(entry, "flags");
    json_t *worst = NULL;

    for (size_t i = 0; i < json_array_size(flags); i++) {
        json_t *flag = json_array_get(flags, i);

        judge_flag(entry, flag);
        if (number_at(flag, "severity") > number_at(worst, "severity"))
            worst = flag;
    }
    if (strcmp(text_at(entry, "story"), "never_fought") == 0)
        worst = NULL;
    json_object_set_new(entry, "severity", json_integer(llround(number_at(worst, "severity"))));
    json_object_set_new(entry, "summary",
                        worst ? json_incref(value_at(worst, "summary")) : plain_sentence(entry));
    if (!worst)
        return;
    json_t *request = value_at(entry, "request");

    json_object_update_new(request, json_pick(worst, WORDS("level", "policy", "seed")));
    if (!value_at(request, "level"))
        json_object_del(request, "level");
}

struct rank {
    double severity;
    size_t place;
};

static int compare_ranks(const void *a, const void *b)
{
    const struct rank *first = a, *second = b;

    if (first->severity != second->severity)
        return first->severity > second->severity ? -1 : 1;
    return first->place < second->place ? -1 : 1;
}

void rank_troops(json_t *result)
{
    json_t *troops = value_at(result, "troops");
    size_t count = json_array_size(troops);
    struct rank *ranks = memory_new(count + 1, sizeof *ranks);
    json_t *ranking = json_array();

    for (size_t i = 0; i < count; i++)
        ranks[i] = (struct rank){ number_at(json_array_get(troops, i), "severity"), i };
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (size_t i = 0; i < count && ranks[i].severity > 0; i++)
        json_array_append(ranking, value_at(json_array_get(troops, ranks[i].place), "id"));
    json_object_set_new(result, "ranking", ranking);
    free(ranks);
}
