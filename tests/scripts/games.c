#include "tests/scripts/games.h"

#include "proto/writer.h"
#include "tests/support/folders.h"

#include <stdio.h>
#include <stdlib.h>

enum { TEXT_SIZE = 8192 };

#define FORMAT(text, format)                         \
    char text[TEXT_SIZE];                            \
    va_list arguments;                               \
    va_start(arguments, format);                     \
    vsnprintf(text, sizeof text, format, arguments); \
    va_end(arguments)

static void add_plugin(struct stage *stage, const char *name, struct writer *list)
{
    char path[PATH_MAX];

    snprintf(path, sizeof path, SOURCE_DIR "/tests/scripts/plugins/%s.js", name);
    char *text = file_read(path, &(size_t){ 0 }, &(struct problem){ 0 });

    snprintf(path, sizeof path, "js/plugins/%s.js", name);
    if (text)
        folder_write(stage->folder, path, text);
    free(text);
    write_format(list, "%s{\"name\":\"%s\",\"status\":true,\"parameters\":{}}",
                 list->size ? "," : "", name);
}

/* What make-game.sh does, for systems without a shell. */
void stage_make(struct stage *stage, const char *plugins)
{
    struct writer list = { 0 };
    char name[64];

    *stage = (struct stage){ .kept = json_array(), .pool = script_pool_new(2) };
    folder_make_temporary(stage->top);
    path_join(stage->folder, stage->top, "game");
    folder_copy(SOURCE_DIR "/tests/scripts/standin", stage->folder);
    folder_copy(SOURCE_DIR "/examples/rpgmaker/data",
                path_join((char[PATH_MAX]){ "" }, stage->folder, "data"));
    for (int used = 0; sscanf(plugins, "%63s%n", name, &used) == 1; plugins += used)
        add_plugin(stage, name, &list);
    stage_write(stage, "js/plugins.js", "var $plugins = [%s];\n", writer_text(&list));
    free(list.bytes);
}

void stage_write(struct stage *stage, const char *path, const char *format, ...)
{
    FORMAT(text, format);
    folder_write(stage->folder, path, text);
}

void stage_load(struct stage *stage)
{
    stage->source = source_read(stage->folder, &stage->problem);
    if (stage->source && bundle_add(stage->source, stage->folder, &stage->problem)) {
        stage->game = source_load(stage->source, &stage->problem);
        stage->scripts = script_game_new(stage->source, NULL, &stage->problem);
    }
    ck_assert_msg(!stage->problem.kind, "%s", stage->problem.detail);
}

void stage_open(struct stage *stage, const char *plugins)
{
    stage_make(stage, plugins);
    stage_load(stage);
}

void stage_open_with(struct stage *stage, const char *format, ...)
{
    FORMAT(text, format);
    stage_make(stage, "Test");
    stage_write(stage, "js/plugins/Test.js", "%s", text);
    stage_load(stage);
}

void stage_close(struct stage *stage)
{
    if (stage->worker)
        script_pool_give(stage->pool, stage->worker, 0);
    script_pool_free(stage->pool);
    script_game_release(stage->scripts);
    if (stage->game)
        fray_game_free(stage->game);
    json_decref(stage->source);
    json_decref(stage->kept);
    folder_remove(stage->top);
}

json_t *stage_json(struct stage *stage, const char *format, ...)
{
    FORMAT(text, format);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *json = json_loads(text, JSON_DECODE_ANY, NULL);

    ck_assert_msg(json, "not JSON: %.900s", text);
    json_array_append_new(stage->kept, json);
    return json;
}

json_t *stage_call(struct stage *stage, const char *format, ...)
{
    FORMAT(text, format);
    stage->problem = (struct problem){ 0 };
    if (!stage->worker)
        stage->worker = script_pool_take(stage->pool, stage->scripts, 0, NULL, &stage->problem);
    if (!stage->worker)
        return NULL;
    json_t *answer =
        script_worker_call(stage->worker, stage_json(stage, "%s", text), NULL, &stage->problem);

    json_array_append_new(stage->kept, answer);
    return answer;
}

struct script_result stage_play(struct stage *stage, const char *setup, int seed)
{
    json_t *request = stage_json(
        stage, "{'op':'play','policy':'attack','trace':true,'state':true,'setup':%s,'seed':%d}",
        setup, seed);
    struct script_worker *worker =
        script_pool_take(stage->pool, stage->scripts, 0, NULL, &stage->problem);
    struct script_result result = { 0 };
    struct problem failure = { 0 };

    ck_assert_msg(worker, "%s", stage->problem.detail);
    json_t *answer = script_worker_call(worker, request, NULL, &failure);

    script_pool_give(stage->pool, worker, 0);
    if (answer) {
        ck_assert_msg(script_result_read(&result, stage->game, answer, &failure), "%s",
                      failure.detail);
        json_decref(answer);
        return result;
    }
    /* As in a study, a battle that kills its worker ends in an error. */
    ck_assert_msg(failure.kind == PROBLEM_BAD_GAME, "%s", failure.detail);
    result.outcome = FRAY_ERROR;
    result.error = arena_text(&result.arena, failure.detail);
    return result;
}

json_t *at(const json_t *json, const char *path)
{
    for (;; path++) {
        size_t length = strcspn(path, ".");
        json_t *part = json_is_array(json) ? json_array_get(json, strtoul(path, NULL, 10))
                                           : json_object_getn(json, path, length);

        path += length;
        if (!*path)
            return part;
        json = part;
    }
}

void assert_json(struct stage *stage, const json_t *json, const char *expected)
{
    char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT);

    ck_assert_msg(json_equal(json, stage_json(stage, "%s", expected)), "got %.900s, not %s (%s)",
                  text ? text : "nothing", expected, stage->problem.detail);
    free(text);
}
