#include "server/runner/agreement.h"

#include "proto/study/sums.h"
#include "server/runner/cache.h"
#include "server/runner/checked.h"
#include "server/runner/pool.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

/* How many battles of a fight must agree, by what is new in it. */
enum {
    FULL_QUOTA = 24, /* The fight that was asked about, or one with text of its own in the game. */
    TROOP_QUOTA = 4, /* Another troop, or other numbers in the game. */
    LEAST_QUOTA = 1, /* Another level, party or policy. */
    SPARE_CHECKS = 24,
    VERDICT_LIMIT = 20000, /* Fights that the cache holds for a game. */
    KEY_SIZE = 17,
};

struct agreement {
    struct checker checker;
    json_t *cache;    /* {"files": HASH, "features": [...], "fights": {KEY: VERDICT}} */
    json_t *verdicts; /* Those of this study's fights, by key. */
    json_t *met;      /* The keys of its troops and its texts. */
    json_t *settled;  /* The messages of the notices that bear on none of its battles. */
};

static json_t *object_in(json_t *object, const char *key)
{
    if (!json_is_object(json_object_get(object, key)))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

/* Takes over the JSON. */
static uint64_t hash_of(json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS);
    uint64_t hash = XXH3_64bits(text, strlen(text));

    free(text);
    json_decref(json);
    return hash;
}

/* House rules change only the native side, so the hash of the scripts is not enough. */
static json_t *load_cache(const struct scripts *scripts)
{
    json_t *cache = cache_load("verdicts", script_game_hash(scripts->game));
    json_t *files = json_integer(
        (json_int_t)(hash_of(json_incref(json_object_get(scripts->source, "files"))) / 2));

    if (!json_equal(json_object_get(cache, "files"), files) ||
        json_object_size(json_object_get(cache, "fights")) > VERDICT_LIMIT)
        json_object_clear(cache);
    json_object_set_new(cache, "files", files);
    return cache;
}

struct agreement *agreement_new(struct watch *watch)
{
    struct agreement *agreement = memory_new(1, sizeof *agreement);
    struct checker *checker = &agreement->checker;

    checker->scripts = watch->scripts;
    checker->watch = watch;
    checker->began = uv_hrtime();
    if (uv_mutex_init(&checker->lock) != 0)
        abort();
    agreement->cache = load_cache(watch->scripts);
    features_load(&checker->features, json_object_get(agreement->cache, "features"));
    agreement->verdicts = json_object();
    agreement->met = json_object();
    agreement->settled = json_object();
    return agreement;
}

void agreement_free(struct agreement *agreement)
{
    if (!agreement)
        return;
    struct checker *checker = &agreement->checker;

    /* A feature is known from when its check begins, so all checks must have agreed. */
    if (checker->progress && !checker->progress->stop && !checker->difference)
        json_object_set_new(agreement->cache, "features", features_save(&checker->features));
    cache_save("verdicts", script_game_hash(checker->scripts->game), agreement->cache);
    uv_mutex_destroy(&checker->lock);
    json_decref(checker->difference);
    json_decref(agreement->cache);
    json_decref(agreement->verdicts);
    json_decref(agreement->met);
    json_decref(agreement->settled);
    free(agreement);
}

static const char *key_of(uint64_t hash, char key[KEY_SIZE])
{
    snprintf(key, KEY_SIZE, "%016" PRIx64, hash);
    return key;
}

/* True the first time. */
static bool meet(struct agreement *agreement, uint64_t hash)
{
    char key[KEY_SIZE];
    bool is_new = !json_object_get(agreement->met, key_of(hash, key));

    json_object_set_new(agreement->met, key, json_true());
    return is_new;
}

static int quota_of(struct agreement *agreement, const struct scenario *scenario, uint64_t salt,
                    bool is_asked_about)
{
    json_t *troop = json_object_get(scenario->setup_json, "troop");
    bool has_new_text = meet(agreement, salt);
    bool has_new_troop =
        meet(agreement, hash_of(json_pack("[O?, O]", troop, scenario->game_edits)));

    if (has_new_text || is_asked_about)
        return FULL_QUOTA;
    return has_new_troop ? TROOP_QUOTA : LEAST_QUOTA;
}

static json_t *verdict_of(struct agreement *agreement, const struct scenario *scenario)
{
    json_t *fight = json_pack("[O, O, O?, b]", scenario->setup_json, scenario->game_edits,
                              scenario->policy_json, scenario->base->carried);
    char key[KEY_SIZE];
    json_t *verdict = object_in(object_in(agreement->cache, "fights"), key_of(hash_of(fight), key));

    object_in(verdict, "agreed");
    object_in(verdict, "notices");
    json_object_set(agreement->verdicts, key, verdict);
    return verdict;
}

static void open_fight(struct agreement *agreement, const struct task *task, size_t index,
                       bool is_first_task, struct checked_fight *fight)
{
    const struct scenario *scenario = &task->scenarios[index];
    uint64_t salt = scenario->edits_text ? hash_of(json_incref(scenario->game_edits)) : 0;
    int quota = quota_of(agreement, scenario, salt, is_first_task && !scenario->base->carried);
    json_t *verdict = verdict_of(agreement, scenario);
    json_t *agreed = json_object_get(verdict, "agreed");
    json_t *difference = json_object_get(verdict, "difference");
    int due = quota - (int)json_object_size(agreed);
    char seed[KEY_SIZE + 8];

    /* A battle that is told on its own is always checked. */
    snprintf(seed, sizeof seed, "%" PRIu64, task->seed);
    if (task->count == 1 && due < 1 && !json_object_get(agreed, seed))
        due = 1;
    *fight =
        (struct checked_fight){ &agreement->checker, salt, task->seed, due, SPARE_CHECKS, verdict };
    if (json_is_string(difference) && !agreement->checker.difference)
        agreement->checker.difference = json_incref(difference);
}

static void open_part(void *part, const void *whole, struct match *const *matches)
{
    (void)whole;
    *(struct match **)part = matches[0];
}

static void play_seed(void *part, uint64_t seed)
{
    match_play(*(struct match **)part, seed, NULL);
}

static void close_part(void *part, void *whole)
{
    (void)part;
    (void)whole;
}

/* A task may have fewer battles than a quota. The rest are played for the check alone. */
static void fill_quota(const struct task *task, size_t index, struct checked_fight *fight,
                       struct progress *progress)
{
    struct pool pool = { fight->checker->scripts->threads, open_checked_matches, .context = fight };
    struct task more = { &task->scenarios[index],
                         1,
                         sizeof(struct match *),
                         open_part,
                         play_seed,
                         close_part,
                         .seed = task->seed + (uint64_t)task->count };

    for (; fight->due > 0 && !progress->stop; more.seed += (uint64_t)more.count) {
        more.count = fight->due;
        pool_run(&pool, &more, progress);
    }
}

static void settle_notices(struct agreement *agreement, const struct fray_game *game, uint64_t salt)
{
    for (uint32_t i = 0; i < game->notice_count; i++) {
        const struct notice *notice = &game->notices[i];

        if (notice->level == NOTICE_UNMODELLED &&
            (notice->everywhere ||
             features_have(&agreement->checker.features, feature_of_notice(notice->message, salt))))
            json_object_set_new(agreement->settled, notice->message, json_true());
    }
}

void agreement_run(struct agreement *agreement, const struct task *task, struct progress *progress,
                   uint64_t began)
{
    struct checked_fight *fights = memory_new(task->scenario_count, sizeof *fights);
    struct checker *checker = &agreement->checker;
    bool is_first_task = !checker->progress;

    checker->progress = progress;
    for (size_t i = 0; i < task->scenario_count; i++)
        open_fight(agreement, task, i, is_first_task, &fights[i]);
    if (checker->difference || !scripts_admit(checker->scripts, task))
        progress->stop = true;
    pool_run(&(struct pool){ checker->scripts->options->threads, open_checked_matches, fights,
                             .began = began },
             task, progress);
    for (size_t i = 0; i < task->scenario_count; i++) {
        fill_quota(task, i, &fights[i], progress);
        settle_notices(agreement, task->scenarios[i].game, fights[i].salt);
    }
    free(fights);
}

const char *agreement_difference(const struct agreement *agreement)
{
    return json_string_value(agreement->checker.difference);
}

size_t agreement_count(const struct agreement *agreement)
{
    size_t count = 0;

    EACH_JSON_MEMBER(key, verdict, agreement->verdicts)
        count += json_object_size(json_object_get(verdict, "agreed"));
    return count;
}

void agreement_amend(const struct agreement *agreement, json_t *notices)
{
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;

    json_object_foreach_safe(notices, next, key, value) {
        if (json_object_get(agreement->settled,
                            json_string_value(json_object_get(value, "message"))))
            json_object_del(notices, key);
    }
    json_object_foreach(agreement->verdicts, key, value)
        sums_add(notices, json_object_get(value, "notices"));
}
