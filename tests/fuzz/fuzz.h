/* Fuzz targets. libFuzzer drives them, and `make check` replays the inputs kept for each. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "proto/codec.h"

struct fuzz_input {
    const char *bytes;
    size_t size;
    /* What the bytes hold, or NULL. Other inputs share its parts, so nothing may change it. */
    json_t *json;
};

struct fuzz_target {
    const char *name;
    /* Aborts on a fault. Returns whether the input was well-formed enough to be played. */
    bool (*run)(const char *name, const struct fuzz_input *input);
    /* For a target whose input is JSON: changes its top level, and copies what it changes below. */
    void (*mutate)(const char *name, json_t *input, struct rng *rng);
};

enum { FUZZ_TARGET_COUNT = 12 };

extern const struct fuzz_target fuzz_targets[FUZZ_TARGET_COUNT];

bool fuzz_formula(const char *name, const struct fuzz_input *input);
bool fuzz_game(const char *ruleset, const struct fuzz_input *input);
void fuzz_mutate_game(const char *ruleset, json_t *edits, struct rng *rng);
bool fuzz_requests(const char *name, const struct fuzz_input *input);
void fuzz_mutate_requests(const char *name, json_t *input, struct rng *rng);
bool fuzz_http(const char *name, const struct fuzz_input *input);
bool fuzz_snapshot(const char *name, const struct fuzz_input *input);
void fuzz_mutate_snapshot(const char *name, json_t *input, struct rng *rng);
/* Puts wrong numbers in each field of a snapshot, in `repeats` samples. Returns how many it tried.
 */
size_t fuzz_sweep_snapshots(int repeats);
bool fuzz_log(const char *name, const struct fuzz_input *input);
bool fuzz_shards(const char *name, const struct fuzz_input *input);
bool fuzz_worker(const char *name, const struct fuzz_input *input);
bool fuzz_save(const char *name, const struct fuzz_input *input);
void fuzz_mutate_save(const char *name, json_t *edits, struct rng *rng);
bool fuzz_maps(const char *name, const struct fuzz_input *input);
void fuzz_mutate_maps(const char *name, json_t *edits, struct rng *rng);
/* For any JSON: changes one value, perhaps to one that the input has elsewhere. */
void fuzz_mutate_tree(const char *name, json_t *input, struct rng *rng);

/* Aborts unless it holds. */
void fuzz_require(bool holds, const char *rule);

/* The example game of a ruleset, loaded once. */
struct example {
    json_t *document; /* {"files": its files, "setup": its setup.json} */
    struct fray_game *game;
};

/* NULL if there is no such ruleset. */
const struct example *fuzz_example(const char *ruleset);
/* The document of the RPG Maker example, made quicker to load. Only Attack keeps its formula. */
json_t *fuzz_lean_document(void);

/* Steps to the next decision, writing each event. False if it gave up on a long battle. */
bool fuzz_advance(struct fray_battle *battle);
/* Shows a battle or a party, stores it and reads it back. */
void fuzz_require_storable(const struct fray_battle *battle);
/* Writes its state, and throws that away. */
void fuzz_show(const struct fray_battle *battle);
/* Plays a few random decisions. */
void fuzz_play_briefly(struct fray_battle *battle, uint64_t seed);
/* The same, and for some seeds it then stores the battle, which takes far longer. */
void fuzz_play(struct fray_battle *battle, uint64_t seed);
/* The same for a new battle. False if the set-up is refused. */
bool fuzz_play_setup(const struct fray_game *game, json_t *json, uint64_t seed);

/* A new value to put in the place of `value`, perhaps one that `donor` has under the same key. */
json_t *fuzz_variant(json_t *value, const char *key, json_t *donor, struct rng *rng);
/* Replaces a member with a shallow copy, which may be changed. Returns that, or NULL. */
json_t *fuzz_unshare(json_t *object, const char *key);
/* Replaces one value somewhere inside an array or object with a variant. */
void fuzz_mutate_inside(json_t *json, json_t *donor, struct rng *rng);
/* A new reference to the document with the edits, which map paths with slashes to values. */
json_t *fuzz_apply_edits(json_t *document, json_t *edits);
void fuzz_mutate_edits(json_t *edits, json_t *document, struct rng *rng);
/* Drops the items of a list from that index on. */
void fuzz_truncate(json_t *list, size_t length);
/* The key of any member of an object, or NULL if it has none. */
const char *fuzz_any_key(json_t *object, struct rng *rng);

#endif
