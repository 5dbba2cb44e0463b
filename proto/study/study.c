#include "core/policy/search.h"
#include "proto/lookup.h"
#include "proto/study/check.h"
#include "proto/study/kinds.h"
#include "proto/study/merge.h"
#include "proto/study/warnings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <xxhash.h>

enum {
    USUAL_SEED = 1,
    USUAL_BATTLES = 10000,
    USUAL_SEARCHED_BATTLES = 300,
    USUAL_SLOW_BATTLES = 50
};

#define FINEST_PRECISION 0.0001

#define NAME(name) #name,
#define KIND(name) &name##_study,
static const char *const names[] = { STUDIES(NAME) NAME(check) NULL };
static const struct study_kind *const kinds[] = { STUDIES(KIND) KIND(check) };

/* Shards may be numbered from 0 or from 1, as a job array has it: shard N of N is shard 0. */
static void read_shard(struct study *study, const struct node *shard)
{
    study->shards = 1;
    if (!shard->json || !read_object(shard, WORDS("index", "count")))
        return;
    int count = read_int(MEMBER(shard, "count"), 1, SHARD_LIMIT);

    study->shard = (read_int(MEMBER(shard, "index"), 0, count) + count - 1) % count;
    study->shards = count;
}

static void read_seed(struct study *study)
{
    struct node setup = node_member(&study->request, "setup");
    struct node seed = node_member(&study->request, "seed");

    if (!seed.json)
        seed = node_member(&setup, "seed");
    study->seed = seed.json ? (uint64_t)read_integer(&seed, 0, RNG_MAX_SEED) : USUAL_SEED;
    if (study->battles && study->seed + (uint64_t)study->battles - 1 > RNG_MAX_SEED)
        node_fail(&seed, PROBLEM_OUT_OF_RANGE, "the last battle's seed would pass 2^53 - 1");
}

static void read_backend(struct study *study)
{
    const char *const *words = WORDS("auto", "native", "scripts");
    struct node setup = node_member(&study->request, "setup");
    int of_setup = read_word_or(MEMBER(&setup, "backend"), words, BACKEND_AUTO);

    study->backend =
        (enum backend_choice)read_word_or(MEMBER(&study->request, "backend"), words, of_setup);
}

static void read_request(struct study *study)
{
    const struct node *request = &study->request;

    read_object(request, NULL);
    study->kind = kinds[read_word(MEMBER(request, "study"), names)];
    read_object(request, study->kind->fields);
    study->battles = read_int_or(MEMBER(request, "battles"), 1, STUDY_BATTLE_LIMIT, 0);
    study->precision = read_number_or(MEMBER(request, "precision"), FINEST_PRECISION, 0.5, 0);
    read_seed(study);
    read_backend(study);
    read_shard(study, MEMBER(request, "shard"));
    if (node_ok(request))
        study->kind->read(study);
}

struct study *study_new(json_t *request, struct story *story, struct problem *problem)
{
    struct study *study = memory_new(1, sizeof *study);

    study->request = node_root(json_deep_copy(request), NULL, &study->problem);
    study->unchanged = node_root(NULL, NULL, &study->problem);
    study->base = (struct scenario_base){ .game = story->game,
                                          .source = story->source,
                                          .story = story_hold(story),
                                          .request = &study->request,
                                          .checking = true };
    read_request(study);
    if (node_ok(&study->request))
        return study;
    *problem = study->problem;
    study_free(study);
    return NULL;
}

void study_free(struct study *study)
{
    if (!study)
        return;
    scenario_base_close(&study->base);
    story_release(study->base.story);
    arena_release(&study->arena);
    json_decref(study->request.json);
    free(study->partial);
    free(study);
}

enum backend_choice study_backend(const struct study *study)
{
    return study->backend;
}

/* All that `fray merge` needs, and what tells it that shards belong together. */
static json_t *describe_shard(const struct study *study)
{
    json_t *request = json_deep_copy(study->request.json);
    char *source = json_dumps(study->base.source, JSON_COMPACT | JSON_SORT_KEYS);
    json_t *digest = json_sprintf("%016" PRIx64, (uint64_t)XXH3_64bits(source, strlen(source)));

    free(source);
    json_object_del(request, "shard");
    json_object_del(request, "backend");
    return json_pack("{s:I, s:I, s:s, s:o, s:o, s:s*, s:o}", "index", (json_int_t)study->shard + 1,
                     "count", (json_int_t)study->shards, "version", fray_version(), "game", digest,
                     "request", request, "dealt", study->kind->sharded_list, "sums",
                     json_deep_copy(study->sums));
}

/* A kind may change its plan as it plays, so a second run gets a new one. */
static void start_afresh(struct study *study)
{
    struct progress *progress = &study->progress;

    arena_release(&study->arena);
    study->base.checking = true;
    study->kind->read(study);
    progress->played = 0;
    progress->share = 0;
    progress->seconds_left = 0;
    progress->stop = false;
    if (progress->cancelled)
        progress->stop = true;
}

/* Another shard may have the troop that a what-if touches, and a plugin may use any row. */
static void add_warnings(const struct study *study, json_t *result)
{
    bool sees_all = (study->shards == 1 || !study->kind->sharded_list) && !study->progress.stop;
    bool is_scripted = strcmp(text_at(result, "backend"), "scripts") == 0;

    json_object_set_new(result, "warnings", list_warnings(&study->base, sees_all, is_scripted));
}

/* In UTC. */
static json_t *today(void)
{
    enum { DAY = 24 * 60 * 60 };
    static const int month_days[] = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
    int64_t day = (int64_t)time(NULL) / DAY;

    /* gmtime() is not for threads, and its safe forms differ between systems. */
    for (int months = 0;; months++) {
        int year = 1970 + months / 12;
        bool leaps = months % 12 == 1 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        int length = month_days[months % 12] + leaps;

        if (day < length)
            return json_sprintf("%d-%02d-%02d", year, months % 12 + 1, (int)day + 1);
        day -= length;
    }
}

json_t *study_run(struct study *study, struct runner *runner, struct problem *problem)
{
    const struct fray_game *game = study->base.game;
    json_t *result = json_pack("{s:s, s:s, s:s, s:I}", "study",
                               read_text(MEMBER(&study->request, "study")), "title", game->title,
                               "ruleset", game->rules->name, "seed", (json_int_t)study->seed);

    if (study->runner)
        start_afresh(study);
    study->result = result;
    study->sums = json_object();
    study->base.checking = false;
    study->runner = runner;
    progress_step(&study->progress, 0, 1);
    study->kind->run(study);
    runner->conclude(runner, result, study->sums);
    add_warnings(study, result);
    summarize_study(result, study->sums);
    study_add(study, json_pack("{s:b, s:f}", "interrupted", (int)study->progress.stop, "seconds",
                               study->progress.seconds));
    json_object_set_new(result, "date", today());
    if (study->shards == 1)
        warn_of_sameness(result);
    if (node_member(&study->request, "shard").json)
        json_object_set_new(result, "shard", describe_shard(study));
    json_decref(study->sums);
    if (study_goes_on(study))
        study->progress.share = PROGRESS_WHOLE;
    if (node_ok(&study->request))
        return result;
    *problem = study->problem;
    json_decref(result);
    return NULL;
}

void study_watch(struct study *study)
{
    study->watched = true;
}

void study_publish(struct study *study, json_t *members)
{
    json_object_update_missing(members, study->result);
    free(atomic_exchange(&study->partial, json_dumps(members, JSON_COMPACT)));
    json_decref(members);
}

char *study_take_partial(struct study *study)
{
    return atomic_exchange(&study->partial, NULL);
}

void study_cancel(struct study *study)
{
    study->progress.cancelled = true;
    study->progress.stop = true;
}

struct study_progress study_progress(const struct study *study)
{
    return (struct study_progress){ (double)study->progress.share / PROGRESS_WHOLE,
                                    study->progress.played, study->progress.seconds_left };
}

bool study_goes_on(const struct study *study)
{
    return node_ok(&study->request) && !study->progress.stop;
}

void study_try_unchanged(struct study *study)
{
    struct scenario scenario;

    if (scenario_open(&scenario, &study->base, &study->unchanged) &&
        !json_array_size(json_object_get(scenario.description, "enemies")))
        node_fail(MEMBER(&study->request, "troop"), PROBLEM_INVALID,
                  "the troop has no enemies, so the game ends the battle as soon as it begins");
    scenario_close(&scenario);
}

struct node study_change(struct study *study, const char *field, json_t *json)
{
    return (struct node){
        .json = json, .parent = &study->request, .key = field, .problem = &study->problem
    };
}

bool is_searched(const struct scenario *scenario)
{
    for (int seat = 0; seat < SEAT_LIMIT; seat++) {
        if (strcmp(scenario->policies[seat]->name, SEARCH_NAME) == 0)
            return true;
    }
    return false;
}

int64_t study_battles(const struct study *study, const struct scenario *scenario)
{
    int fast = is_searched(scenario) ? USUAL_SEARCHED_BATTLES : USUAL_BATTLES;
    int slow = study->kind->slow_battles ? study->kind->slow_battles : USUAL_SLOW_BATTLES;

    return study->battles ? study->battles : study_usual(study, fast, slow);
}

bool study_ask_guide(struct study *study, void (*ask)(struct study *study))
{
    struct runner *runner = study->runner;
    json_t *sums = study->sums;

    if (!runner->guide)
        return false;
    study->runner = runner->guide;
    study->sums = json_object();
    ask(study);
    json_decref(study->sums);
    study->sums = sums;
    study->runner = runner;
    return true;
}

json_t *study_summarize(struct study *study, const struct tally *tally)
{
    json_t *sums = sums_of_tally(tally);
    json_t *summary = json_object();

    summarize_battles(summary, sums);
    sums_add_findings(study->sums, tally);
    json_decref(sums);
    return summary;
}

void study_add(struct study *study, json_t *members)
{
    json_object_update_new(study->result, members);
}
