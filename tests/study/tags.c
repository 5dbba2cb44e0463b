/* What-ifs on the tags in a note. */
#include "proto/study/scenario.h"
#include "tests/study/studies.h"

static const struct {
    const char *note, *tag, *value, *expected;
} edits[] = {
    { "", "Level", "5", "<Level: 5>" },
    { "A rat.", "Level", "5", "A rat.\n<Level: 5>" },
    { "<level:2> x", "Level", "5", "<level:5> x" },
    { "<Crit Rate: +10%>", "Crit Rate", "25", "<Crit Rate: +25%>" },
    { "<Crit Rate: +10%>", "Crit Rate", "-2.5", "<Crit Rate: -2.5%>" },
    { "<Levels: 1><Level: 2><Level: 3>", "Level", "4", "<Levels: 1><Level: 4><Level: 4>" },
    { "<Kind: rat>", "Kind", "'bat'", "<Kind: bat>" },
    { "", "Kind", "'bat'", "<Kind:bat>" },
    { "", "boss", "true", "<boss>" },
    { "a<boss>b", "boss", "false", "ab" },
    { "a", "boss", "false", "a" },
    { "<Level", "Level", "5", "<Level\n<Level: 5>" },
    { "<レベル:1>", "レベル", "5", "<レベル:5>" },
    { "<v1.2: a>", "v1.2", "'b'", "<v1.2: b>" },
};

LOOP_TEST(a_what_if_sets_one_tag_and_keeps_its_form, COUNT_OF(edits))
{
    struct problem problem = { 0 };
    json_t *source = source_read(SOURCE_DIR "/examples/rpgmaker", &problem);
    struct fray_game *game = source_load(source, &problem);
    char text[BUFSIZ];

    snprintf(text, sizeof text,
             "{'troop': 1, 'set': {'enemies.1.note': '%s', 'enemies.1.note.%s': %s}}",
             edits[_i].note, edits[_i].tag, edits[_i].value);
    struct node request = node_root(test_json(text), NULL, &problem);
    struct node unchanged = node_root(NULL, NULL, &problem);
    struct story *story = story_new(game, source, NULL);
    struct scenario_base base = { game, source, story, .request = &request };
    struct scenario scenario;

    ck_assert_msg(scenario_open(&scenario, &base, &unchanged), "%s", problem.detail);
    json_t *edited = scenario_source(&scenario, source);

    ck_assert_str_eq(text_at(json_object_get(value_at(edited, "files"), "Enemies.json"), "1.note"),
                     edits[_i].expected);
    json_decref(edited);
    scenario_close(&scenario);
    scenario_base_close(&base);
    story_release(story);
    json_decref(request.json);
    fray_game_free(game);
    json_decref(source);
}
END_TEST

static const struct {
    const char *edit, *cause;
} refusals[] = {
    { "'enemies.1.note.<Level>': 1", "name the tag alone" },
    { "'enemies.1.note.': 1", "name the tag alone" },
    { "'enemies.1.note.Level': 'a><b'", "cannot hold a >" },
    { "'enemies.1.note.Level': [1]", "takes a number or text" },
};

LOOP_TEST(a_tag_that_would_spoil_its_note_is_refused, COUNT_OF(refusals))
{
    char request[BUFSIZ];

    snprintf(request, sizeof request, "{'study': 'sim', 'troop': 1, 'set': {%s}}",
             refusals[_i].edit);
    ck_assert_ptr_nonnull(strstr(refusal_of("rpgmaker", request), refusals[_i].cause));
}
END_TEST
