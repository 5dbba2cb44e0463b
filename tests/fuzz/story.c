/* What lies around the battles of the RPG Maker example: its saves and its maps. */
#include "proto/files.h"
#include "proto/lookup.h"
#include "proto/story_codec.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#define FOLDER SOURCE_DIR "/examples/rpgmaker"

enum { DRAFTED_SHARE = 32 };

static const struct story_codec *story_codec(void)
{
    return codec_of(fuzz_example("rpgmaker")->game)->story;
}

static json_t *example_files(void)
{
    return json_object_get(fuzz_example("rpgmaker")->document, "files");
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
    /* Two members are as good as four, and twice as fast. */
    while (json_array_size(value_at(contents, "party._actors.@a")) > 2)
        json_array_remove(value_at(contents, "party._actors.@a"), 2);
    json_decref(save);
    free(bytes);
    return contents;
}

static json_t *edited_save(json_t *edits)
{
    json_t *contents = fuzz_apply_edits(example_save(), edits);
    char *text = print_json(contents, &(struct problem){ 0 });
    json_t *save = json_pack("{s:s, s:o}", "name", "save", "contents", json_string_nocheck(text));

    free(text);
    json_decref(contents);
    return save;
}

/* The input is either the bytes of a file, or edits to what the example's save holds. */
bool fuzz_save(const char *name, const char *input, size_t size)
{
    const struct fray_game *game = fuzz_example("rpgmaker")->game;
    struct problem problem = { 0 };
    json_t *edits = json_loadb(input, size, 0, NULL);
    json_t *save = json_is_object(edits) ? edited_save(edits)
                                         : story_codec()->open_save(input, size, "save", &problem);
    json_t *read = save ? story_codec()->read_save(game, example_files(), save, &problem) : NULL;

    fuzz_require(!read == !!problem.kind, "a save is either read or refused with a cause");
    if (read) {
        json_object_set_new(json_object_get(read, "setup"), "troop", json_integer(1));
        fuzz_play_setup(game, json_object_get(read, "setup"), size);
    }
    json_decref(read);
    json_decref(save);
    json_decref(edits);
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

/* The input is edits to the example's maps, which are outlined. Some get a route, which is slow. */
bool fuzz_maps(const char *name, const char *input, size_t size)
{
    const struct fray_game *game = fuzz_example("rpgmaker")->game;
    struct problem problem = { 0 };
    json_t *edits = json_loadb(input, size, 0, NULL);

    if (!edits)
        return false;
    json_t *maps = fuzz_apply_edits(example_maps(), edits);
    json_t *made = size % DRAFTED_SHARE == 3
                       ? story_codec()->draft_route(game, example_files(), maps, &problem)
                       : story_codec()->outline(game, example_files(), maps, &problem);

    fuzz_require(!made == !!problem.kind, "maps are either read or refused with a cause");
    json_decref(made);
    json_decref(maps);
    json_decref(edits);
    return !problem.kind;
}

void fuzz_mutate_maps(const char *name, json_t *edits, struct rng *rng)
{
    fuzz_mutate_edits(edits, example_maps(), rng);
}
