/* Fuzz targets. libFuzzer drives them, and `make check` replays the inputs kept for each. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "proto/codec.h"

struct fuzz_target {
    const char *name;
    /* Aborts on a fault. Returns whether the input was well-formed enough to be played. */
    bool (*run)(const char *name, const char *input, size_t size);
    /* For a target whose input is JSON: changes the parsed input in place. */
    void (*mutate)(const char *name, json_t *input, struct rng *rng);
};

enum { FUZZ_TARGET_COUNT = 6 };

extern const struct fuzz_target fuzz_targets[FUZZ_TARGET_COUNT];

bool fuzz_formula(const char *name, const char *input, size_t size);
bool fuzz_game(const char *ruleset, const char *input, size_t size);
void fuzz_mutate_game(const char *ruleset, json_t *edits, struct rng *rng);
bool fuzz_requests(const char *name, const char *input, size_t size);
void fuzz_mutate_requests(const char *name, json_t *input, struct rng *rng);
bool fuzz_http(const char *name, const char *input, size_t size);

/* Aborts unless it holds. */
void fuzz_require(bool holds, const char *rule);

/* The example game of a ruleset, loaded once. */
struct example {
    json_t *document; /* {"files": its files, "setup": its setup.json} */
    struct fray_game *game;
};

/* NULL if there is no such ruleset. */
const struct example *fuzz_example(const char *ruleset);

/* Steps to the next decision, writing each event. False if it gave up on a long battle. */
bool fuzz_advance(struct fray_battle *battle);
/* Shows a battle or a party, stores it and reads it back. */
void fuzz_require_storable(const struct fray_battle *battle);
/* Plays a few random decisions, and then does that. */
void fuzz_play(struct fray_battle *battle, uint64_t seed);
/* The same for a new battle. False if the set-up is refused. */
bool fuzz_play_setup(const struct fray_game *game, json_t *json, uint64_t seed);

/* A new value to put in the place of `value`, perhaps one that `donor` has under the same key. */
json_t *fuzz_variant(json_t *value, const char *key, json_t *donor, struct rng *rng);
/* Replaces one value somewhere inside an array or object with a variant. */
void fuzz_mutate_inside(json_t *json, json_t *donor, struct rng *rng);
/* The key of any member of an object, or NULL if it has none. */
const char *fuzz_any_key(json_t *object, struct rng *rng);

#endif
