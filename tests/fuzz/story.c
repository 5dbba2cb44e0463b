/* What lies around the battles of the RPG Maker example: its saves and its maps. */
#include "proto/files.h"
#include "proto/lookup.h"
#include "proto/story_codec.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#define FOLDER SOURCE_DIR "/examples/rpgmaker"

enum { DRAFTED_SHARE = 32, SAVED_ACTORS = 2 };

static const struct story_codec *story_codec(void)
{
    return codec_of(fuzz_example("rpgmaker")->game)->story;
}

static json_t *example_files(void)
{
    return json_object_get(fuzz_example("rpgmaker")->document, "files");
}

static void drop_members(json_t *object, const char *const *keys)
{
    for (; *keys; keys++)
        json_object_del(object, *keys);
}

/* Most of a save is about the screen, and would only be parsed. Two actors are as good as four. */
static void trim_save(json_t *contents)
{
    json_t *actors = value_at(contents, "actors._data.@a");

    drop_members(contents, WORDS("screen", "timer", "player"));
    drop_members(value_at(contents, "map"), WORDS("_events", "_vehicles", "_interpreter"));
    fuzz_truncate(value_at(contents, "party._actors.@a"), SAVED_ACTORS);
    fuzz_truncate(actors, 1 + SAVED_ACTORS);
    for (size_t id = 1; id <= SAVED_ACTORS; id++)
        drop_members(json_array_get(actors, id), WORDS("_result", "_actions", "_animations",
                                                       "_lastMenuSkill", "_lastBattleSkill"));
}

static json_t *example_save(void)
{
    static json_t *contents;
    struct problem problem = { 0 };
    size_t size = 0;

    if (contents)
        return contents;
    char *bytes = file_read(FOLDER "/save/file1.rpgsave", &size, &problem);
    json_t *save = story_codec()->open_save(bytes, size, "save", &problem);

    fuzz_require(save, problem.detail);
    contents = json_loads(text_at(save, "contents"), 0, NULL);
    trim_save(contents);
    json_decref(save);
    free(bytes);
    return contents;
}

static json_t *edited_save(json_t *edits)
{
    json_t *contents = fuzz_apply_edits(example_save(), edits);
    static struct writer text;

    text.size = 0;
    write_json(&text, contents);
    json_decref(contents);
    return json_pack("{s:s, s:o}", "name", "save", "contents",
                     json_stringn_nocheck(text.bytes, text.size));
}

/* The input is either the bytes of a file, or edits to what the example's save holds. */
bool fuzz_save(const char *name, const struct fuzz_input *input)
{
    const struct fray_game *game = fuzz_example("rpgmaker")->game;
    struct problem problem = { 0 };
    json_t *save = json_is_object(input->json)
                       ? edited_save(input->json)
                       : story_codec()->open_save(input->bytes, input->size, "save", &problem);
    json_t *read = save ? story_codec()->read_save(game, example_files(), save, &problem) : NULL;

    fuzz_require(!read == !!problem.kind, "a save is either read or refused with a cause");
    if (read) {
        json_object_set_new(json_object_get(read, "setup"), "troop", json_integer(1));
        fuzz_play_setup(game, json_object_get(read, "setup"), input->size);
    }
    json_decref(read);
    json_decref(save);
    return !problem.kind;
}

void fuzz_mutate_save(const char *name, json_t *edits, struct rng *rng)
{
    fuzz_mutate_edits(edits, example_save(), rng);
}

static json_t *example_maps(void)
{
    static json_t *maps;

    maps = maps ? maps : story_codec()->read_maps(FOLDER, &(struct problem){ 0 });
    return maps;
}

/* Outlining a map that no edit has touched would show nothing new, so it gets an empty one. */
static void empty_unedited_maps(json_t *maps)
{
    json_t *empty = json_object();

    EACH_JSON_MEMBER(name, map, example_maps()) {
        if (json_is_object(map) && json_object_get(maps, name) == map)
            json_object_set(maps, name, empty);
    }
    json_decref(empty);
}

/* The input is edits to the example's maps, which are outlined. Some get a route, which is slow. */
bool fuzz_maps(const char *name, const struct fuzz_input *input)
{
    const struct fray_game *game = fuzz_example("rpgmaker")->game;
    struct problem problem = { 0 };
    bool is_drafted = input->size % DRAFTED_SHARE == 3;

    if (!input->json)
        return false;
    json_t *maps = fuzz_apply_edits(example_maps(), input->json);

    if (!is_drafted && maps != example_maps())
        empty_unedited_maps(maps);
    json_t *made = is_drafted ? story_codec()->draft_route(game, example_files(), maps, &problem)
                              : story_codec()->outline(game, example_files(), maps, &problem);

    fuzz_require(!made == !!problem.kind, "maps are either read or refused with a cause");
    json_decref(made);
    json_decref(maps);
    return !problem.kind;
}

void fuzz_mutate_maps(const char *name, json_t *edits, struct rng *rng)
{
    fuzz_mutate_edits(edits, example_maps(), rng);
}
