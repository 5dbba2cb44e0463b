/* The battles that an audit plays of one troop, and its search for the levels that win them. */
#ifndef PROTO_STUDY_TRIALS_H
#define PROTO_STUDY_TRIALS_H

#include "proto/study/gauge.h"

/* Who is asked. PLAIN only attacks, and USUAL is the default player. */
enum role { WEAK, STRONG, PLAIN, USUAL, ROLE_COUNT };

/* The battles of one role at one level. They are kept, since both targets may ask for them. */
struct trial {
    struct trial *next;
    enum role role;
    int level;
    struct scenario scenario;
    struct batch batch;
};

struct levels {
    int even, safe; /* Where 50% and 90% are won; -1 for nowhere. */
};

struct audit {
    struct study *study;
    json_t *policies[ROLE_COUNT];
    int lowest, highest; /* Both 0 in a game without levels. */
    int64_t battles;
    struct row troop;
    struct levels hints[ROLE_COUNT]; /* Where to look first for that troop. */
    struct trial *trials;            /* Of that troop, the newest first. */
};

bool open_trial_scenario(struct audit *audit, enum role role, int level, struct scenario *scenario);
/* NULL if the scenario does not open. */
struct trial *trial_of(struct audit *audit, enum role role, int level);
void close_trials(struct audit *audit);
struct levels find_levels(struct audit *audit, enum role role);
void find_level_hints(struct study *study);
json_t *level_json(int level);
/* With all its battles played. */
struct trial *full_trial(struct audit *audit, enum role role, int level);
const struct sample *trial_sample(const struct trial *trial, enum fray_outcome outcome);
/* The earliest trial in which a battle had that outcome, or NULL. */
const struct trial *trial_with(const struct audit *audit, enum fray_outcome outcome);

#endif
