#include "tests/loader/games.h"

/* The first troop's page, set to run at the start; and a common event that the boss calls. */
#define PAGE(span, lines)                                                                      \
    "Troops.json/1/pages/0={'conditions':{'turnValid':true,'turnA':0,'turnB':0},'span':" #span \
    ",'list':[" lines "{'code':0}]}"
#define COMMON(lines) "CommonEvents.json/2/list=[" lines "{'code':0}]"
#define AT(indent, code, parameters) \
    "{'code':" #code ",'indent':" #indent ",'parameters':[" parameters "]},"
#define DO(code, parameters) AT(0, code, parameters)

#define ACTION(field) "Enemies.json/1/actions/1/" field

static const struct finding {
    const char *edits[4];
    const char *code;
    struct row row;
    const char *part;
} findings[] = {
    /* clang-format off */
    { { "Actors.json/1/classId=9" }, "dangling_id", { TABLE_HEROES, 1 }, "class 9" },
    { { "Actors.json/2/equips/0=9" }, "dangling_id", { TABLE_HEROES, 2 }, "weapon 9" },
    { { "Actors.json/2/equips/4=11" }, "dangling_id", { TABLE_HEROES, 2 }, "armor 11" },
    { { "Actors.json/2/equips/1=9", "Actors.json/2/traits/0={'code':55,'dataId':1}" },
      "dangling_id", { TABLE_HEROES, 2 }, "weapon 9" },
    { { "Classes.json/2/learnings/0/skillId=99" }, "dangling_id", { RM_CLASSES, 2 }, "skill 99" },
    { { ACTION("skillId=99") }, "dangling_id", { TABLE_ENEMIES, 1 }, "an action uses skill 99" },
    { { ACTION("conditionType=6"), ACTION("conditionParam1=50") },
      "dangling_id", { TABLE_ENEMIES, 1 }, "switch 50" },
    { { "Enemies.json/1/dropItems/0/dataId=99" }, "dangling_id", { TABLE_ENEMIES, 1 }, "item 99" },
    { { "Skills.json/3/damage/elementId=6" }, "dangling_id", { TABLE_SKILLS, 3 }, "element 6" },
    { { "Skills.json/3/effects/0/dataId=99" }, "dangling_id", { TABLE_SKILLS, 3 }, "state 99" },
    { { "Items.json/7/effects/0/dataId=9" }, "dangling_id", { TABLE_ITEMS, 7 }, "common event 9" },
    { { "Armors.json/8/traits/0/dataId=99" }, "dangling_id", { RM_ARMORS, 8 }, "state 99" },
    { { "Troops.json/1/members/0/enemyId=99" }, "dangling_id", { TABLE_TROOPS, 1 }, "enemy 99" },
    { { "Troops.json/10/pages/1/conditions/enemyIndex=3" },
      "dangling_id", { TABLE_TROOPS, 10 }, "page 2 waits for member 4 of a troop of 3" },
    { { "System.json/partyMembers/0=9" }, "dangling_id", { 0, 0 }, "actor 9" },
    { { PAGE(0, DO(126, "99,0,0,1")) },
      "dangling_id", { TABLE_TROOPS, 1 }, "page 1, line 1 names item 99" },
    { { PAGE(0, DO(311, "0,9,0,0,1")) }, "dangling_id", { TABLE_TROOPS, 1 }, "actor 9" },
    { { PAGE(0, DO(121, "1,500,0")) }, "dangling_id", { TABLE_TROOPS, 1 }, "sets switch 500" },
    { { ACTION("skillId=99"), "Enemies.json/1/name=''" },
      "dangling_id", { TABLE_ENEMIES, 1 }, "skill 99" },
    { { "Actors.json/1/maxLevel=100" }, "level_past_curve", { TABLE_HEROES, 1 }, "level 99" },
    { { "Skills.json/3/id=4" }, "misplaced_row", { TABLE_SKILLS, 3 }, "its id is 4" },
    { { "Skills.json/3/note='<Cooldown: 2>'", "Skills.json/9/note='a <b>'" },
      "note_tags", { 0, 0 }, "2 of the skills have note tags such as <Cooldown>" },

    { { ACTION("rating=2") }, "action_never_chosen", { TABLE_ENEMIES, 1 }, "its rating of 2" },
    { { ACTION("skillId=11") },
      "action_never_chosen", { TABLE_ENEMIES, 1 }, "5 MP and the enemy has 0" },
    { { ACTION("skillId=11"), "States.json/5/traits/0={'code':23,'dataId':4,'value':0}" },
      "action_never_chosen", { TABLE_ENEMIES, 1 }, "unless a state" },
    { { "Skills.json/28/occasion=2", "Enemies.json/9/actions=[]" },
      "action_never_chosen", { TABLE_ENEMIES, 6 }, "cannot be used in battle" },
    { { "Enemies.json/1/traits/0={'code':44,'dataId':22}" },
      "action_never_chosen", { TABLE_ENEMIES, 1 }, "own traits seal" },
    { { ACTION("conditionType=2") }, "action_never_chosen", { TABLE_ENEMIES, 1 }, "range of HP" },
    { { ACTION("conditionType=5"), ACTION("conditionParam1=31") },
      "action_never_chosen", { TABLE_ENEMIES, 1 }, "no actor can reach" },
    { { ACTION("conditionType=1"), "System.json/advanced={}" },
      "action_never_chosen", { TABLE_ENEMIES, 1 }, "turn 0" },

    { { COMMON(DO(230, "1") DO(112, "") AT(1, 230, "1") DO(413, "")) },
      "event_hangs", { RM_COMMON_EVENTS, 2 }, "the loop at line 2" },
    { { COMMON(DO(112, "") AT(1, 112, "") AT(2, 113, "") AT(1, 413, "") DO(413, "")) },
      "event_hangs", { RM_COMMON_EVENTS, 2 }, "the loop at line 1" },
    { { COMMON(DO(118, "'top'") DO(119, "'top'")) },
      "event_hangs", { RM_COMMON_EVENTS, 2 }, "line 2 always jumps back" },
    { { PAGE(2, DO(230, "1")) }, "event_hangs", { TABLE_TROOPS, 1 }, "span Moment" },
    { { PAGE(0, DO(201, "0,1,0,0")) }, "event_hangs", { TABLE_TROOPS, 1 }, "transfers" },
    { { COMMON(DO(119, "'top'")) }, "missing_label", { RM_COMMON_EVENTS, 2 }, "\"top\"" },
    { { COMMON(DO(117, "1")), "CommonEvents.json/1/list=[" DO(117, "2") "{}]" },
      "event_crashes", { RM_COMMON_EVENTS, 2 }, "calls common event 1" },
    { { PAGE(0, DO(336, "0,99")) }, "event_crashes", { TABLE_TROOPS, 1 }, "enemy 99" },
    { { "Troops.json/10/pages/0/conditions/turnValid=false" },
      "page_never_runs", { TABLE_TROOPS, 10 }, "page 1" },
    { { "CommonEvents.json/1/trigger=2" }, "map_trigger", { RM_COMMON_EVENTS, 1 }, "by itself" },
    { { "js=" }, "plugins_unknown", { 0, 0 }, "js/plugins.js" },
    /* clang-format on */
};

LOOP_TEST(a_mistake_gets_one_finding_on_its_row, COUNT_OF(findings))
{
    const struct finding *wanted = &findings[_i];
    struct rm_game *game = load_files(edited_files(wanted->edits));
    const struct notice *notice = the_notice(game, wanted->code, wanted->part);

    ck_assert_int_eq(notice->row.table, wanted->row.table);
    ck_assert_int_eq(notice->row.id, wanted->row.id);
    ck_assert(!notice->everywhere);
    ck_assert_uint_eq(game->base.notice_count, 1);
    fray_game_free(&game->base);
}
END_TEST

static const char *const harmless[][4] = {
    { ACTION("rating=3") },
    { ACTION("conditionType=1") },
    /* The better action needs a condition or MP, or a state can seal it. */
    { ACTION("rating=9"), ACTION("conditionType=6"), ACTION("conditionParam1=1") },
    { "Enemies.json/4/actions/0/rating=9" },
    { ACTION("rating=9"), "States.json/5/traits/0={'code':44,'dataId':22}" },
    { ACTION("skillId=11"), "Enemies.json/1/traits/0={'code':23,'dataId':4,'value':0}" },
    { "Actors.json/1/equips=[1,1,0,4,0,99]" },
    { COMMON(DO(112, "") AT(1, 111, "0,1,0") AT(2, 113, "") AT(1, 412, "") DO(413, "")) },
    { COMMON(DO(112, "") AT(1, 115, "") DO(413, "")) },
    { COMMON(DO(118, "'top'") DO(111, "0,1,0") AT(1, 119, "'top'") DO(412, "")) },
    { COMMON(DO(111, "0,1,0") AT(1, 117, "2") DO(412, "")) },
    { COMMON(DO(124, "0,5") DO(117, "99")), "Troops.json/10/pages=[]" },
    { PAGE(2, DO(340, "")) },
    { PAGE(0, DO(340, "") DO(201, "0,1,0,0")) },
    { PAGE(0, DO(311, "0,0,0,0,5.0,false") DO(311, "1,9,0,0,1") DO(320, "1,'7'") DO(230, "0.5")) },
    { PAGE(0, DO(301, "0,1") DO(111, "6,-1,2") DO(412, "") DO(122, "1,1,0,3,7,2")) },
};

LOOP_TEST(what_works_or_is_never_used_gets_no_finding, COUNT_OF(harmless))
{
    struct rm_game *game = load_files(edited_files(harmless[_i]));

    ck_assert_msg(!game->base.notice_count, "%s", game->base.notices->message);
    fray_game_free(&game->base);
}
END_TEST

static const struct {
    const char *edit, *code;
    bool on_map_only;
} skipped[] = {
    { COMMON(DO(124, "0,60")), "timer", false },
    { COMMON(DO(111, "3,60,0")), "timer", false },
    { COMMON(DO(122, "1,1,0,3,7,5")), "timer", false },
    { COMMON(DO(103, "1,2")), "player_input", false },
    { COMMON(DO(104, "1,2")), "player_input", false },
    { COMMON(DO(111, "11,'ok'")), "player_input", false },
    { COMMON(DO(356, "'Steal 3'")), "plugin_command", false },
    { COMMON(DO(357, "'Thief','steal','',{}")), "plugin_command", false },
    { COMMON(DO(122, "1,1,0,3,7,4")), "play_history", false },
    { COMMON(DO(122, "1,1,0,3,7,6")), "play_history", false },
    { COMMON(DO(122, "1,1,0,3,7,0")), "map_data", false },
    { COMMON(DO(285, "1,0,0,0,0")), "map_data", false },
    { COMMON(DO(122, "1,1,0,3,5,-1,0")), "map_data", true },
    { COMMON(DO(122, "1,1,0,0,0.5")), "odd_parameter", false },
    { COMMON(DO(125, "0,0,'50'")), "odd_parameter", false },
    { COMMON(DO(331, "0,0,0,1e10")), "odd_parameter", false },
    { COMMON(DO(123, "'A',0")), "self_switch", false },
    { COMMON(DO(201, "0,1,0,0")), "map_command", true },
    { COMMON(DO(302, "0,1,0,0")), "map_command", true },
};

LOOP_TEST(a_command_that_fray_skips_carries_its_notice, COUNT_OF(skipped))
{
    struct rm_game *game = LOAD(skipped[_i].edit);
    const struct rm_command *command = game->common_events[2].commands;

    ck_assert_ptr_eq(the_notice(game, skipped[_i].code, "line 1: "),
                     &game->base.notices[command->notice - 1]);
    ck_assert_int_eq(command->noticed_on_map_only, skipped[_i].on_map_only);
    fray_game_free(&game->base);
}
END_TEST

TEST(commands_of_one_kind_in_an_event_share_a_notice)
{
    struct rm_game *game = LOAD(PAGE(0, DO(230, "1") DO(356, "'Steal\\n3'") DO(356, "'Scan'")));
    const struct rm_command *commands = game->troops[1].pages[0].event.commands;

    the_notice(game, "plugin_command", "page 1, line 2 and 1 more: ");
    the_notice(game, "plugin_command", "\"Steal?3\"");
    ck_assert_uint_eq(commands[0].notice, 0);
    ck_assert_uint_eq(commands[1].notice, 1);
    ck_assert_uint_eq(commands[2].notice, 1);
    fray_game_free(&game->base);
}
END_TEST

TEST(a_row_in_place_of_the_leading_null_bears_on_every_battle)
{
    struct rm_game *game = LOAD("States.json/0={'id':0}");

    ck_assert(the_notice(game, "row_zero", "States.json begins with a row")->everywhere);
    ck_assert_uint_eq(count_notices(game, "dangling_id"), 0);
    fray_game_free(&game->base);
}
END_TEST
