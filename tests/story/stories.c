#include "tests/story/stories.h"

#include "server/runner/runner.h"

#include <stdio.h>
#include <stdlib.h>

static json_t *source, *kept;
static struct story *story;

json_t *keep(json_t *json)
{
    kept = kept ? kept : json_array();
    json_array_append_new(kept, json);
    return json;
}

static struct story *open_story(const char *folder)
{
    struct problem problem = { 0 };
    struct fray_game *game = source_load(source, &problem);

    ck_assert_msg(game, "%s", problem.detail);
    return story_new(game, source, folder);
}

json_t *file(const char *name)
{
    if (!source) {
        source = source_read(EXAMPLE, &(struct problem){ 0 });
        struct story *packer = open_story(EXAMPLE);

        ck_assert(story_pack(packer, value_at(source, "files"), &(struct problem){ 0 }));
        fray_game_free((struct fray_game *)packer->game);
        story_release(packer);
    }
    return name ? json_object_get(value_at(source, "files"), name) : value_at(source, "files");
}

void edit(const char *name, const char *path, const char *key, const char *json)
{
    json_t *parent = value_at(file(name), path);

    ck_assert_int_eq(json_is_array(parent)
                         ? json_array_set_new(parent, strtoul(key, NULL, 10), test_json(json))
                         : json_object_set_new(parent, key, test_json(json)),
                     0);
}

json_t *lines(const char *json)
{
    json_t *list = json_array();
    json_t *line = NULL;
    size_t index = 0;

    json_array_foreach(keep(test_json(json)), index, line) {
        json_array_append_new(list, json_pack("{s:O, s:O, s:O}", "indent", json_array_get(line, 0),
                                              "code", json_array_get(line, 1), "parameters", line));
        json_array_remove(line, 0);
        json_array_remove(line, 0);
    }
    return list;
}

void add_event(int map, const char *page, const char *json)
{
    char name[32];
    json_t *first = test_json(page);

    snprintf(name, sizeof name, "Map%03d.json", map);
    json_object_set_new(first, "list", lines(json));
    json_array_append_new(value_at(file(name), "events"), json_pack("{s:[o]}", "pages", first));
}

struct story *the_story(void)
{
    file(NULL);
    story = story ? story : open_story(NULL);
    return story;
}

static json_t *run(const char *request, struct problem *problem)
{
    struct study *made = study_new(keep(test_json(request)), the_story(), problem);
    json_t *result =
        made ? run_on_threads(made, &(struct run_options){ .threads = 1 }, problem) : NULL;

    study_free(made);
    return keep(result);
}

json_t *study(const char *request)
{
    struct problem problem = { 0 };
    json_t *result = run(request, &problem);

    ck_assert_msg(result, "%s", problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    return result;
}

const char *refusal(const char *request)
{
    static char text[PROBLEM_TEXT_SIZE];
    struct problem problem = { 0 };

    ck_assert_msg(!run(request, &problem), "not refused: %s", request);
    return problem_text(&problem, text);
}

const char *text_of(json_t *json)
{
    char *text = json_dumps(json ? json : json_null(), JSON_COMPACT | JSON_ENCODE_ANY);

    for (char *quote = text; (quote = strchr(quote, '"'));)
        *quote = '\'';
    json_t *copy = keep(json_string(text));

    free(text);
    return json_string_value(copy);
}

const char *table(json_t *rows, const char *const *paths)
{
    json_t *cells = keep(json_array());

    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_array_append_new(cells, json_array());
        for (const char *const *path = paths; *path; path++) {
            json_t *value = value_at(json_array_get(rows, i), *path);

            json_array_append(json_array_get(cells, i), value ? value : json_null());
        }
    }
    return text_of(cells);
}
