#include "proto/rpgmaker/save/unpack.h"
#include "tests/story/stories.h"

#include <stdlib.h>
#include <zlib.h>

static const char *unpacked(const char *bytes, size_t size)
{
    static struct problem problem;
    json_t *text = keep(rm_unpack_save(bytes, size, "save", memset(&problem, 0, sizeof problem)));

    return text ? json_string_value(text) : problem.detail;
}

#define UNPACKED(text) unpacked(text, strlen(text))

/* The packed texts are those of the lz-string that comes with MV. */
TEST(lz_string_gives_back_the_text)
{
    ck_assert_str_eq(UNPACKED("IZA="), "a");
    ck_assert_str_eq(UNPACKED("IY1lAA=="), "aaaaaaaaaaaa");
    ck_assert_str_eq(UNPACKED("N4IksCqLJKIFwgl4Xg3AAe4pIC+QAA=="), "{\"名前\":\"é😀é😀\"}");
    ck_assert_str_eq(UNPACKED("B6Xg2J5A"), "x\xEF\xBF\xBDy");
    ck_assert_str_eq(UNPACKED("\xEF\xBB\xBFIY1lAA==\r\n"), "aaaaaaaaaaaa");
}
END_TEST

/* As MZ writes it: each byte of the stream is a character, in UTF-8. */
static struct writer pack_as_mz(const char *text)
{
    uLongf size = compressBound(strlen(text));
    Bytef *stream = malloc(size);
    struct writer packed = { 0 };

    ck_assert_int_eq(compress2(stream, &size, (const Bytef *)text, strlen(text), 1), Z_OK);
    for (size_t i = 0; i < size; i++) {
        char two[] = { (char)(0xC0 | stream[i] >> 6), (char)(0x80 | (stream[i] & 0x3F)) };

        write_raw(&packed, stream[i] < 0x80 ? (char *)&stream[i] : two, stream[i] < 0x80 ? 1 : 2);
    }
    free(stream);
    return packed;
}

TEST(a_save_of_mz_unpacks_or_tells_why_not)
{
    const char *text = text_at(file("saves"), "0.contents");
    struct writer packed = pack_as_mz(text);

    ck_assert(strcmp(unpacked(packed.bytes, packed.size), text) == 0);
    assert_contains(unpacked(packed.bytes, packed.size / 2), "ends too early");
    packed.bytes[1] ^= 1;
    assert_contains(unpacked(packed.bytes, packed.size), "damaged");
    assert_contains(unpacked("", 0), "empty");
    assert_contains(UNPACKED("{\"party\": 1}"), "not a save");
    free(packed.bytes);
}
END_TEST

TEST(a_save_that_unpacks_to_too_much_is_refused)
{
    char *text =
        memset(calloc(RM_SAVE_SIZE_LIMIT + (1 << 20) + 1, 1), ' ', RM_SAVE_SIZE_LIMIT + (1 << 20));
    struct writer packed = pack_as_mz(text);

    assert_contains(unpacked(packed.bytes, packed.size), "over 32 MiB");
    free(packed.bytes);
    free(text);
}
END_TEST

LOOP_TEST(a_damaged_save_is_read_or_refused, 8)
{
    size_t size = 0;
    char *bytes = file_read(EXAMPLE "/save/file1.rpgsave", &size, &(struct problem){ 0 });
    struct rng rng = { 0 };

    rng_seed(&rng, (uint64_t)_i);
    for (int round = 0; round < 20; round++) {
        struct problem problem = { 0 };

        bytes[rng_below(&rng, (uint32_t)size)] = (char)('A' + rng_below(&rng, 26));
        json_t *save = story_unpack_save(the_story(), bytes, size, "save", &problem);
        struct node setup = node_root(keep(json_pack("{s:o*}", "save", save)), NULL, &problem);

        story_expand_setup(the_story(), &setup);
        ck_assert(problem.kind ? *problem.detail : json_is_array(value_at(setup.json, "party")));
    }
    free(bytes);
}
END_TEST

/* The set-up of a save in which Maren has those members, and the rest those; or the refusal. */
static const char *setup_of(const char *maren, const char *party, const char *rest,
                            const char *path)
{
    static struct problem problem;
    json_t *actor =
        test_json("{'_classId': 1, '_level': 3, '_exp': {'1': 130}, '_hp': 9999, '_mp': 9999,"
                  "'_skills': [3, 4], '_equips': [], '_name': 'Maren'}");
    json_t *save = keep(json_pack("{s:{s:[n, o]}, s:o}", "actors", "_data", actor, "party",
                                  test_json("{'_actors': [1]}")));

    json_object_update_new(actor, test_json(maren));
    json_object_update_new(value_at(save, "party"), test_json(party));
    json_object_update_new(save, test_json(rest));
    char *text = json_dumps(save, 0);
    struct node setup = node_root(keep(json_pack("{s:{s:s}}", "save", "contents", text)), NULL,
                                  memset(&problem, 0, sizeof problem));

    free(text);
    if (!story_expand_setup(the_story(), &setup))
        return problem.detail;
    json_object_set_new(setup.json, "troop", json_integer(1));
    struct fray_setup *read =
        codec_of(the_story()->game)
            ->read_setup(the_story()->game, &setup, &(struct setup_context){ 0 });
    struct fray_battle *battle = fray_battle_new(read, 1);

    ck_assert_uint_eq(battle->rng.draws, 0);
    fray_battle_free(battle);
    fray_setup_free(read);
    return text_of(value_at(setup.json, path));
}

TEST(a_member_keeps_all_that_the_save_has)
{
    ck_assert_str_eq(
        setup_of("{'_classId': 3, '_level': 4, '_exp': {'1': 5, '3': 300}, '_skills': [3, 11, 14], "
                 "'_name': 'Mo',"
                 "'_paramPlus': [7, 0, -2], '_buffs': [0, 0, 0, 1], '_buffTurns': [0, 0, 0, 4], "
                 "'_states': [3],"
                 "'_stateTurns': {'3': 2}, '_stateSteps': {'3': 80}, '_hp': 12, '_mp': 3, '_tp': "
                 "40, '_nickname': 'N',"
                 "'_equips': [{'_dataClass': 'weapon', '_itemId': 3}, {'_dataClass': '', "
                 "'_itemId': 0}]}",
                 "{}", "{}", "party.0"),
        "{'actor':1,'name':'Mo','level':4,'exp':300,'equips':[3,0,0,0,0],'class':3,'skills':[3],"
        "'forget':[12],'bonuses':{'hp':7,'atk':-2},'buffs':{'def':{'level':1,'turns':4}},"
        "'states':[{'state':3,'turns':2,'steps':80}],'hp':12,'mp':3,'tp':40,'nickname':'N'}");
    ck_assert_str_eq(setup_of("{'_hp': 0, '_states': [1]}", "{}", "{}", "party.0.hp"), "0");
    ck_assert_str_eq(setup_of("{}", "{}", "{}", "party.0.hp"), "null");
}
END_TEST

TEST(references_and_wrapped_lists_of_mv_are_followed)
{
    ck_assert_str_eq(
        setup_of("{'_skills': {'@r': 7}}", "{'_actors': {'@c': 2, '@a': [1]}}",
                 "{'plugin': {'@c': 6, 'self': {'@r': 6}, 'list': {'@c': 7, '@a': [3, 4, 9]}}}",
                 "party.0.skills"),
        "[9]");
    ck_assert_str_eq(setup_of("{}", "{'_items': {'1': 4, '@c': 3}}", "{}", "items"), "{'1':4}");
}
END_TEST

TEST(switches_and_whole_numbers_carry_over)
{
    const char *flags = "{'switches': {'_data': [null, false, true, null, true]},"
                        "'variables': {'_data': [null, -4, 'text', [1], 9]}}";

    ck_assert_str_eq(setup_of("{}", "{}", flags, "switches"), "[2]");
    ck_assert_str_eq(setup_of("{}", "{}", flags, "variables"), "{'1':-4}");
}
END_TEST

/* Cutting a name to length may leave half of an emoji, which the engine saves and loads. */
TEST(a_save_may_hold_whatever_javascript_reads)
{
    const char *text =
        "{\"plugin\": {\"\\u0000\": 1e999}, \"party\": {\"_actors\": [1]}, \"actors\": {\"_data\":"
        " [null, {\"_classId\": 1, \"_level\": 3, \"_name\": \"M\\u0000o\\ud83d\"}]}}";
    struct problem problem = { 0 };
    struct node setup =
        node_root(keep(json_pack("{s:{s:s}}", "save", "contents", text)), NULL, &problem);

    ck_assert_msg(story_expand_setup(the_story(), &setup), "%s", problem.detail);
    ck_assert_str_eq(text_at(setup.json, "party.0.name"), "M\uFFFDo\uFFFD");
}
END_TEST

TEST(rows_that_the_game_lacks_are_named)
{
    assert_contains(setup_of("{}", "{'_actors': [1, 77]}", "{}", ""), "number 77 of the actors");
    assert_contains(setup_of("{'_classId': 78}", "{}", "{}", ""), "number 78 of the classes");
    assert_contains(setup_of("{'_states': [79]}", "{}", "{}", ""), "number 79 of the states");
    assert_contains(setup_of("{}", "{'_actors': []}", "{}", ""), "nobody is in the party");
    assert_contains(setup_of("{}", "{'_actors': null}", "{}", ""), "holds no party");
    ck_assert_str_eq(
        setup_of("{'_skills': [80]}", "{'_armors': {'81': 1}}", "{}", "saved.left_out"),
        "['skills 80','armors 81']");
}
END_TEST

LOOP_TEST(a_plugins_copy_of_a_weapon_counts_only_where_there_are_scripts, 2)
{
    if (_i)
        json_object_del(file(NULL), "js");
    ck_assert_str_eq(setup_of("{'_equips': [{'_dataClass': 'weapon', '_itemId': 3001}]}", "{}",
                              "{'weapons': [{'id': 3001, 'baseItemId': 5}]}", "party.0.equips.0"),
                     _i ? "0" : "5");
}
END_TEST
