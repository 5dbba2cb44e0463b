/*
 * The formula compiler and its VM. The input is script, which is tried as a policy's condition,
 * and then fought with as the formula of Attack and as a command of a troop's event.
 */
#include "core/rpgmaker/script/script.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum { SCRIPT_COMMAND = 355, ROWS = 3 };

/* The example with few rows, so that the time goes to the script. */
static json_t *small_game(void)
{
    static json_t *files;

    if (files)
        return files;
    files = json_deep_copy(json_object_get(fuzz_lean_document(), "files"));
    EACH_JSON_MEMBER(name, table, files)
        fuzz_truncate(table, 1 + (strcmp(name, "Troops.json") == 0 ? 1 : ROWS));
    return files;
}

static json_t *first_row(json_t *files, const char *file)
{
    return json_array_get(json_object_get(files, file), 1);
}

static void put_script(json_t *files, json_t *text)
{
    json_object_set(json_object_get(first_row(files, "Skills.json"), "damage"), "formula", text);
    json_object_set_new(first_row(files, "Troops.json"), "pages",
                        json_pack("[{s:i, s:{s:b, s:i, s:i}, s:[{s:i, s:i, s:[O]}]}]", "span", 1,
                                  "conditions", "turnValid", true, "turnA", 1, "turnB", 1, "list",
                                  "code", SCRIPT_COMMAND, "indent", 0, "parameters", text));
}

static void compile_as_condition(const char *text)
{
    const struct rm_game *game = (const struct rm_game *)fuzz_example("rpgmaker")->game;
    struct arena arena = { 0 };

    rm_condition_compile(game, text, &arena, &(struct script_finding){ 0 });
    arena_release(&arena);
}

bool fuzz_formula(const char *name, const struct fuzz_input *input)
{
    json_t *text = json_stringn(input->bytes, strnlen(input->bytes, input->size));
    struct problem problem = { 0 };

    if (!text)
        return false; /* No file gets past the JSON parser unless it is UTF-8. */
    compile_as_condition(json_string_value(text));
    put_script(small_game(), text);
    struct fray_game *game = codec_of(fuzz_example("rpgmaker")->game)->load(small_game(), &problem);
    json_t *setup = json_pack("{s:i, s:i}", "troop", 1, "max_turns", 2);

    fuzz_require(game, problem.detail);
    fuzz_require(fuzz_play_setup(game, setup, input->size), "no script makes a game unplayable");
    json_decref(setup);
    fray_game_free(game);
    json_decref(text);
    return true;
}
