#include "tests/loader/games.h"

TEST(the_example_loads_without_a_finding)
{
    struct rm_game *game = load_folder(EXAMPLE);

    ck_assert_str_eq(game->base.title, "The Saltmarsh Lantern");
    ck_assert_int_eq(game->engine, RM_MV);
    ck_assert_int_eq(game->base.max_level, 30);
    ck_assert_int_eq(game->slot_count, 5);
    ck_assert_str_eq(game->base.tables[TABLE_TROOPS].names[10], "The Tide Widow");
    ck_assert_double_eq(game->classes[1].params[2][RM_MHP], 236);
    ck_assert_double_eq(game->enemies[10].params[RM_MHP], 2600);
    ck_assert(game->troops[10].members[1].hidden);
    ck_assert_str_eq(game->common_events[1].commands[2].choices[1], "Wealth");
    ck_assert_uint_eq(game->base.notice_count, 0);
    fray_game_free(&game->base);
}
END_TEST

static const char *const oddities[] = {
    "Actors.json/1/equips=[999,null,1,1,1,1,1,1]",
    "Actors.json/1/equips=[]",
    "Actors.json/1/initialLevel=50",
    "Actors.json/1/name=",
    "Actors.json/1/damage={'type':'0'}",
    "Armors.json=[null]",
    "Classes.json/1/learnings/0/skillId=999",
    "CommonEvents.json=[]",
    "Enemies.json/1/actions=[]",
    "Enemies.json/1/actions/0/skillId=999",
    "Enemies.json/2=null",
    "Skills.json/3/damage/elementId=999",
    "Skills.json/3/damage/formula=",
    "States.json/4/minTurns=9",
    "States.json/4/stepsToRemove=",
    "States.json/1/minTurns=",
    "Skills.json/2/damage/variance=",
    "System.json/partyMembers=[]",
    "Troops.json/1/members=[]",
    "Troops.json/1/pages/0/list/0/indent=null",
    "Animations.json=7",
};

LOOP_TEST(what_the_engine_loads_fray_loads, COUNT_OF(oddities))
{
    fray_game_free(&LOAD(oddities[_i])->base);
}
END_TEST

TEST(values_are_coerced_as_the_engine_coerces_them)
{
    struct rm_game *game =
        LOAD("Skills.json/3/mpCost=' 5 '", "Skills.json/3/tpCost=null", "Skills.json/3/scope=2.0",
             "Skills.json/3/damage/formula=0", "Skills.json/4/damage/formula=0.1",
             "Skills.json/3/damage/critical=1", "Skills.json/3/name=77",
             "Actors.json/1/equips/1='2'", "Actors.json/1/equips/0=null",
             "Enemies.json/1/params/2=null", "Skills.json/3/occasion=null");

    ck_assert_double_eq(game->skills[3].mp_cost, 5);
    ck_assert_double_eq(game->skills[3].tp_cost, 0);
    ck_assert_int_eq(game->skills[3].scope, 2);
    ck_assert_int_eq(game->skills[3].occasion, RM_NEVER);
    ck_assert_str_eq(game->skills[3].formula_text, "0");
    ck_assert_str_eq(game->skills[4].formula_text, "0.1");
    ck_assert(game->skills[3].critical);
    ck_assert_str_eq(game->base.tables[TABLE_SKILLS].names[3], "77");
    ck_assert_int_eq(game->actors[1].equips[1], 2);
    ck_assert_int_eq(game->actors[1].equips[0], RM_NO_GEAR);
    ck_assert_double_eq(game->enemies[1].params[RM_ATK], 0);
    fray_game_free(&game->base);
}
END_TEST

static const char *const refusals[][2] = {
    { "Enemies.json/1/params/0='50'", "Enemies.json: /1/params/0: must be a number, not the text" },
    { "Enemies.json/1/params=[1,2]", "/1/params/2: an entry of params is missing" },
    { "Skills.json/3/scope='2'", "/3/scope: must be a number, not the text \"2\"" },
    { "Skills.json/3/mpCost='5 MP'", "/3/mpCost: mpCost must be a number, not text" },
    { "Skills.json/3/mpCost='1,5'", "/3/mpCost" },
    { "Skills.json/3/successRate=", "successRate is missing" },
    { "Skills.json/3/damage/variance=", "variance is missing" },
    { "States.json/4/minTurns=", "minTurns is missing" },
    { "Skills.json/3/damage/critical='false'", "/3/damage/critical" },
    { "Skills.json/3=5", "Skills.json: /3: " },
    { "Skills.json={}", "Skills.json: the top level must be a list" },
    { "States.json=", "States.json: the game has no such file" },
    { "States.json/0={'id':1}", "a table must begin with null" },
    { "Classes.json/1/params=[[1,2]]", "a class needs eight lists" },
    { "Actors.json/1/initialLevel='3'", "/1/initialLevel: must be a number, not the text" },
    { "Enemies.json/1/actions/0/rating='5'", "/1/actions/0/rating: must be a number" },
    { "Skills.json/1/repeats='1'", "/1/repeats: must be a number, not the text" },
    { "Troops.json/1/pages/0/span='1'", "span must be a number" },
    { "Enemies.json/7/actions/1/conditionParam1='2'", "conditionParam1 must be a number" },
    { "Actors.json/1/maxLevel=10000", "from 1 to 9999, not 10000" },
    { "Troops.json/1/pages/0/list/0/indent=-1", "/1/pages/0/list/0/indent" },
    { "System.json/equipTypes=", "System.json: /equipTypes" },
};

LOOP_TEST(a_value_without_a_meaning_is_refused_with_its_place, COUNT_OF(refusals))
{
    assert_refused(refusals[_i][0], refusals[_i][1]);
}
END_TEST

TEST(a_list_past_its_limit_is_refused)
{
    struct problem problem = { 0 };
    json_t *files = edited_files(WORDS("Troops.json/1/members=[]"));
    json_t *troop = json_array_get(json_object_get(files, "Troops.json"), 1);

    for (int i = 0; i <= RM_TROOP_LIMIT; i++)
        json_array_append_new(json_object_get(troop, "members"), test_json("{'enemyId':1}"));
    ck_assert_ptr_null(rm_load(files, &problem));
    assert_problem(&problem, "members has 33 entries; the limit is 32");
    json_decref(files);
}
END_TEST

TEST(the_lines_of_a_script_are_joined_and_keep_their_places)
{
    struct rm_game *game = LOAD("CommonEvents.json/2/list=[{'code':355,'parameters':['1;']},"
                                "{'code':655,'parameters':['2;']},{'code':0}]");

    ck_assert_int_eq(game->common_events[2].count, 3);
    ck_assert_str_eq(game->common_events[2].commands[0].text, "1;\n2;");
    fray_game_free(&game->base);
}
END_TEST

TEST(the_engine_is_told_by_system_json_unless_fray_json_names_it)
{
    static const struct {
        const char *edits[4];
        enum rm_engine engine;
        enum rm_battle_system system;
    } cases[] = {
        { { "System.json/battleSystem=1" }, RM_MV, RM_TURN_BASED },
        { { "System.json/advanced={}", "System.json/battleSystem=2" }, RM_MZ, RM_TIME_WAIT },
        { { "System.json/advanced={}", "fray.json={'engine':'mv'}" }, RM_MV, RM_TURN_BASED },
        { { "fray.json={'engine':'mz','battle_system':'time_active'}" }, RM_MZ, RM_TIME_ACTIVE },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rm_game *game = load_files(edited_files(cases[i].edits));

        ck_assert_int_eq(game->engine, cases[i].engine);
        ck_assert_int_eq(game->system, cases[i].system);
        fray_game_free(&game->base);
    }
}
END_TEST

TEST(house_rules_replace_only_what_they_name)
{
    struct rm_game *game = LOAD("fray.json={'battle_members':6.0,'actor_caps':{'mhp':99999},"
                                "'enemy_caps':{'luk':5},'critical_multiplier':1.5,"
                                "'start_tp':{'min':10,'max':30},'stack_size':9}");

    ck_assert_int_eq(game->house.battle_members, 6);
    ck_assert_double_eq(game->house.actor_caps[RM_MHP], 99999);
    ck_assert_double_eq(game->house.actor_caps[RM_ATK], 999);
    ck_assert_double_eq(game->house.enemy_caps[RM_LUK], 5);
    ck_assert_double_eq(game->house.critical_multiplier, 1.5);
    ck_assert_int_eq(game->house.start_tp_min, 10);
    ck_assert_int_eq(game->house.start_tp_max, 30);
    ck_assert_int_eq(game->house.stack_size, 9);
    fray_game_free(&game->base);
}
END_TEST

static const char *const bad_house_rules[][2] = {
    { "fray.json={'batle_members':5}", "did you mean \"battle_members\"" },
    { "fray.json={'battle_members':9}", "fray.json: /battle_members: battle_members must be from" },
    { "fray.json={'battle_members':'5'}", "must be a number, not text" },
    { "fray.json={'engine':'xp'}", "engine cannot be \"xp\"" },
    { "fray.json={'battle_system':'time_wait'}", "MV has only turn-based battles" },
    { "fray.json={'actor_caps':{'hp':1}}", "did you mean \"mhp\"" },
    { "fray.json={'actor_caps':9999}", "actor_caps must be an object" },
    { "fray.json={'start_tp':{'min':9,'max':3}}", "max must be from 9 to 100" },
    { "fray.json={'start_tp':[0,9]}", "start_tp must be a number, or a range" },
    { "fray.json=[]", "must be an object" },
};

LOOP_TEST(a_slip_in_fray_json_is_refused, COUNT_OF(bad_house_rules))
{
    assert_refused(bad_house_rules[_i][0], bad_house_rules[_i][1]);
}
END_TEST

TEST(every_alias_leads_to_a_value_in_its_row)
{
    json_t *files = edited_files(WORDS(NULL));
    struct rm_game *game = load_files(json_incref(files));

    for (const struct alias *alias = rm_aliases; alias->name; alias++) {
        json_t *value = rm_find_row(&game->base, files, (struct row){ alias->table, 1 });
        const char *dot = strchr(alias->path, '.');

        value = json_object_getn(value, alias->path, strcspn(alias->path, "."));
        if (dot && json_is_array(value))
            value = json_array_get(value, (size_t)(dot[1] - '0'));
        else if (dot)
            value = json_object_get(value, dot + 1);
        ck_assert_msg(value, "%s leads nowhere", alias->name);
    }
    ck_assert_ptr_null(rm_find_row(&game->base, files, (struct row){ TABLE_SKILLS, 999 }));
    fray_game_free(&game->base);
    json_decref(files);
}
END_TEST

/* Replaces a random value somewhere inside `json`. */
static void spoil(json_t *json, struct rng *rng, json_t *junk)
{
    bool is_list = json_is_array(json);
    size_t size = is_list ? json_array_size(json) : json_object_size(json);
    size_t index = rng_below(rng, (uint32_t)size);
    void *member = json_object_iter(json);

    for (size_t i = 0; member && i < index; i++)
        member = json_object_iter_next(json, member);
    json_t *child = is_list ? json_array_get(json, index) : json_object_iter_value(member);

    if (json_array_size(child) + json_object_size(child) && rng_below(rng, 12))
        spoil(child, rng, junk);
    else if (is_list)
        json_array_set(json, index, junk);
    else
        json_object_iter_set(json, member, junk);
}

TEST(any_value_anywhere_loads_or_is_refused_by_its_file)
{
    json_t *junk = test_json("[null,true,-1,0,63,2147483647,-2147483648,1e300,0.5,'x',[],{},[[]]]");
    json_t *clean = edited_files(WORDS("js={'engine':'mv','plugins':[{'redefines':['x']}]}"));
    struct rng rng = { 0 };
    int refused = 0;

    rng_seed(&rng, 1);
    for (size_t round = 0; round < 260; round++) {
        struct problem problem = { 0 };
        json_t *files = json_deep_copy(clean);

        spoil(files, &rng, json_array_get(junk, round % json_array_size(junk)));
        struct fray_game *game = rm_load(files, &problem);

        ck_assert(game ? !problem.kind : *problem.file && *problem.detail);
        refused += !game;
        fray_game_free(game);
        json_decref(files);
    }
    ck_assert_int_gt(refused, 20);
    ck_assert_int_lt(refused, 240);
    json_decref(junk);
    json_decref(clean);
}
END_TEST
