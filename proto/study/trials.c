#include "proto/study/trials.h"

#include "proto/study/staging.h"

#include <stdlib.h>

bool open_trial_scenario(struct audit *audit, enum role role, int level, struct scenario *scenario)
{
    struct study *study = audit->study;
    struct node change = study_change(
        study, "troops",
        json_pack("{s:o*, s:o, s:o*, s:O}", "setup",
                  story_party(study->base.story, &study->request, audit->troop.id), "troop",
                  row_json(study->base.game, audit->troop), "level",
                  level ? json_integer(level) : NULL, "policy", audit->policies[role]));
    bool opened = scenario_open(scenario, &study->base, &change);

    json_decref(change.json);
    return opened;
}

struct trial *trial_of(struct audit *audit, enum role role, int level)
{
    for (struct trial *trial = audit->trials; trial; trial = trial->next) {
        if (trial->level == level &&
            json_equal(audit->policies[trial->role], audit->policies[role]))
            return trial;
    }
    struct trial *trial = memory_new(1, sizeof *trial);

    if (!open_trial_scenario(audit, role, level, &trial->scenario)) {
        scenario_close(&trial->scenario);
        free(trial);
        return NULL;
    }
    trial->role = role;
    trial->level = level;
    trial->next = audit->trials;
    batch_open(&trial->batch, &trial->scenario, false);
    return audit->trials = trial;
}

void close_trials(struct audit *audit)
{
    while (audit->trials) {
        struct trial *trial = audit->trials;

        audit->trials = trial->next;
        sums_add_findings(audit->study->sums, &trial->batch.tally);
        batch_close(&trial->batch);
        scenario_close(&trial->scenario);
        free(trial);
    }
}

static bool wins(struct audit *audit, enum role role, int level, double target)
{
    struct trial *trial = trial_of(audit, role, level);

    return trial && gauge_wins(&trial->batch, audit->study, target, audit->battles);
}

/*
 * The lowest level from `from` up that wins so often, or -1. It assumes that a higher level never
 * does worse, and goes from `hint` in doubling strides until it has a level on either side.
 */
static int level_to_win(struct audit *audit, enum role role, int from, int hint, double target)
{
    int losing = from - 1;
    int winning = hint < 0 ? audit->highest : hint;

    winning = winning > from ? winning : from;
    for (int stride = 1; !wins(audit, role, winning, target); stride *= 2) {
        if (winning == audit->highest || !study_goes_on(audit->study))
            return -1;
        losing = winning;
        winning = audit->highest - winning > stride ? winning + stride : audit->highest;
    }
    for (int stride = 1; winning - losing > 1; stride *= 2) {
        bool is_open = losing < from && winning - stride > losing;
        int middle = is_open ? winning - stride : (losing + winning) / 2;

        if (wins(audit, role, middle, target))
            winning = middle;
        else
            losing = middle;
    }
    return winning;
}

struct levels find_levels(struct audit *audit, enum role role)
{
    int even = level_to_win(audit, role, audit->lowest, audit->hints[role].even, 0.5);

    return (struct levels){
        even, even < 0 ? -1 : level_to_win(audit, role, even, audit->hints[role].safe, 0.9)
    };
}

void find_level_hints(struct study *study)
{
    struct audit *audit = study->plan;
    struct trial *real_trials = audit->trials;

    audit->trials = NULL;
    for (enum role role = WEAK; role <= STRONG; role++) {
        audit->hints[role] = (struct levels){ 0 };
        audit->hints[role] = find_levels(audit, role);
    }
    close_trials(audit);
    audit->trials = real_trials;
}

json_t *level_json(int level)
{
    return level > 0 ? json_integer(level) : json_null();
}

struct trial *full_trial(struct audit *audit, enum role role, int level)
{
    struct trial *trial = trial_of(audit, role, level);

    if (trial)
        batch_fill(&trial->batch, audit->study, audit->study->seed, audit->battles);
    return trial;
}

const struct sample *trial_sample(const struct trial *trial, enum fray_outcome outcome)
{
    return &trial->batch.tally.outcomes[outcome];
}

const struct trial *trial_with(const struct audit *audit, enum fray_outcome outcome)
{
    const struct trial *found = NULL;

    for (const struct trial *trial = audit->trials; trial; trial = trial->next)
        found = trial_sample(trial, outcome)->battles ? trial : found;
    return found;
}
