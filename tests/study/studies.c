#include "tests/study/studies.h"

#include "proto/files.h"
#include "proto/story.h"
#include "server/runner/runner.h"

#include <stdarg.h>
#include <stdio.h>

/* Keeps results reachable, so that a test need not release them. */
static json_t *results;

double chance_of_heads(int heads)
{
    static const int ways[] = { 1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1 };
    int sum = 0;

    for (; heads <= 10; heads++)
        sum += ways[heads];
    return sum / 1024.0;
}

static json_t *run(const char *example, int threads, const char *text, struct problem *problem)
{
    char folder[PATH_MAX];
    json_t *source = source_read(path_join(folder, SOURCE_DIR "/examples", example), problem);
    struct fray_game *game = source_load(source, problem);
    json_t *pristine = json_deep_copy(source);
    json_t *request = test_json(text);

    ck_assert_ptr_nonnull(game);
    struct story *story = story_new(game, source, NULL);
    struct study *study = study_new(request, story, problem);

    story_release(story);
    json_t *result =
        study ? run_on_threads(study, &(struct run_options){ .threads = threads }, problem) : NULL;

    ck_assert_msg(json_equal(source, pristine), "the study changed its source");
    study_free(study);
    json_decref(request);
    json_decref(pristine);
    fray_game_free(game);
    json_decref(source);
    return result;
}

json_t *study_of(const char *example, int threads, const char *format, ...)
{
    struct problem problem = { 0 };
    char request[BUFSIZ];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(request, sizeof request, format, arguments);
    va_end(arguments);
    json_t *result = run(example, threads, request, &problem);

    ck_assert_msg(result, "%s", problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    json_object_del(result, "seconds");
    results = results ? results : json_array();
    json_array_append_new(results, result);
    return result;
}

const char *refusal_of(const char *example, const char *request)
{
    static char text[PROBLEM_TEXT_SIZE];
    struct problem problem = { 0 };

    ck_assert_msg(!run(example, 1, request, &problem), "not refused: %s", request);
    return problem_text(&problem, text);
}

json_t *entry_with(json_t *result, const char *list, const char *field, const char *text)
{
    return entry_named(value_at(result, list), field, text);
}
