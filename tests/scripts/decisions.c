/* Battles that are played decision by decision, and parties between them. */
#include "tests/scripts/games.h"

#define DUO "'party':[{'actor':1,'level':3},{'actor':4,'level':1}],'items':{'1':2}"
#define START "{'op':'start','seed':3,'events':true,'setup':{'troop':1," DUO "%s}}"

static struct stage stage;

static json_t *step(void)
{
    return stage_call(&stage, "{'op':'step'}");
}

static json_t *submit(const char *commands)
{
    return stage_call(&stage, "{'op':'submit','commands':%s}", commands);
}

/* The first event of a type whose source is this member. */
static json_t *event_of(const json_t *report, const char *type, int member)
{
    for (size_t i = 0; i < json_array_size(at(report, "events")); i++) {
        json_t *event = json_array_get(at(report, "events"), i);

        if (!strcmp(json_string_value(at(event, "type")), type) && at(event, "source.party") &&
            number_at(event, "source.party") == member)
            return event;
    }
    return NULL;
}

TEST(a_request_lists_what_the_menus_offer_without_what_is_banned)
{
    stage_open(&stage, "");
    stage_call(&stage, START, ",'ban':{'skills':[3,'Bulwark',17,21]}");
    assert_json(&stage, at(step(), "state.request"),
                "{'type':'commands','can_escape':true,'slots':["
                "{'member':0,'options':[{'action':'attack','targets':[0,1]},{'action':'guard'},"
                "{'action':'item','id':1,'targets':[0,1]}]},"
                "{'member':1,'options':[{'action':'attack','targets':[0,1]},{'action':'guard'},"
                "{'action':'skill','id':16,'targets':[0,1]},"
                "{'action':'item','id':1,'targets':[0,1]}]}]}");
    stage_close(&stage);
}
END_TEST

TEST(a_plugin_changes_what_the_menus_offer)
{
    stage_open_with(&stage, "Scene_Battle.prototype.commandsOf = () => [{ symbol: 'attack' },"
                            "  { symbol: 'singleSkill', ext: 11, enabled: true }];");
    stage_call(&stage, START, "");
    assert_json(&stage, at(step(), "state.request.slots.1.options"),
                "[{'action':'skill','id':11,'targets':[0,1]}]");
    stage_call(&stage, "{'op':'submit','policy':'attack'}");
    assert_json(&stage, at(event_of(step(), "action", 1), "id"), "11");
    stage_close(&stage);
}
END_TEST

TEST(a_command_of_a_plugin_may_open_a_list_or_be_the_only_one)
{
    stage_open_with(&stage, "Scene_Battle.prototype.commandsOf = actor => [{ enabled: true, ext: 1,"
                            "  symbol: actor.actorId() === 1 ? 'strike' : 'skill_type' }];");
    stage_call(&stage, START, ",'ban':{'skills':[17,21]}");
    json_t *slots = at(step(), "state.request.slots");

    assert_json(&stage, at(slots, "0.options"), "[{'action':'wait'}]");
    assert_json(&stage, at(slots, "1.options"), "[{'action':'skill','id':16,'targets':[0,1]}]");
    stage_call(&stage, "{'op':'submit','policy':'attack'}");
    assert_json(&stage, at(event_of(step(), "action", 0), "id"), "1");
    stage_close(&stage);
}
END_TEST

TEST(commands_reach_their_targets_whatever_the_order_on_the_screen)
{
    stage_open(&stage, "");
    stage_call(&stage, START, "");
    step();
    submit(
        "[{'action':'item','id':'potion','target':1},{'member':1,'action':'attack','target':1}]");
    json_t *report = step();

    assert_json(&stage, at(event_of(report, "heal", 0), "target.party"), "1");
    assert_json(&stage, at(event_of(report, "hit", 1), "target.troop"), "1");
    assert_json(&stage, at(report, "state.items"), "{'1':1}");
    stage_close(&stage);
}
END_TEST

static const struct {
    const char *commands, *pointer;
    enum problem_kind kind;
} refusals[] = {
    { "[{'action':'guard'}]", "/commands", PROBLEM_ILLEGAL },
    { "[{'action':'guard'},{'action':'skill','id':11}]", "/commands/1/id", PROBLEM_ILLEGAL },
    { "[{'action':'guard'},{'action':'skill','id':999}]", "/commands/1/id", PROBLEM_UNKNOWN_ID },
    { "[{'action':'attack','target':2},{'action':'guard'}]", "/commands/0/target",
      PROBLEM_ILLEGAL },
    { "[{'action':'guard','member':1},{'action':'guard'}]", "/commands/0/member", PROBLEM_ILLEGAL },
    { "[{'action':'guard','id':1},{'action':'guard'}]", "/commands/0/id", PROBLEM_UNKNOWN_FIELD },
    { "[{'action':'escape'}]", "/commands/0", PROBLEM_ILLEGAL },
    { "[7,7]", "/commands/0", PROBLEM_WRONG_TYPE },
};

TEST(a_refused_command_names_its_field_and_changes_nothing)
{
    stage_open(&stage, "");
    stage_call(&stage, START, ",'can_escape':false");
    step();
    json_t *before = step();

    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        ck_assert_ptr_null(submit(refusals[i].commands));
        ck_assert_int_eq(stage.problem.kind, refusals[i].kind);
        ck_assert_str_eq(stage.problem.pointer, refusals[i].pointer);
        ck_assert(json_equal(step(), before));
    }
    stage_close(&stage);
}
END_TEST

TEST(a_choice_waits_for_its_answer)
{
    stage_open(&stage, "Parley");
    stage_call(&stage, START, "");
    assert_json(&stage, at(step(), "state.request"),
                "{'type':'choice','options':['Fight','Taunt']}");
    submit("[{'action':'choose','index':1}]");
    assert_json(&stage, at(step(), "state.variables"), "{'1':2}");
    stage_close(&stage);
}
END_TEST

/* Steps of `stride` ms. `reseed` is a request for the first decision, or NULL. */
static json_t *play_by_steps(int stride, const char *reseed)
{
    json_t *report = stage_call(&stage, "{'op':'start','seed':3,'full_frames':true,'setup':"
                                        "{'troop':1," DUO "}}");

    for (int horizon = 0; !at(report, "outcome"); horizon += stride) {
        if (at(report, "state.request") && reseed)
            stage_call(&stage, "%s", reseed);
        if (at(report, "state.request")) {
            stage_call(&stage, "{'op':'submit','policy':'attack'}");
            reseed = NULL;
        }
        report = stage_call(&stage, "{'op':'step','horizon':%d}", horizon);
        ck_assert_double_le(number_at(report, "time"), horizon);
    }
    return report;
}

TEST(the_same_inputs_give_the_same_battle_however_its_steps_are_cut)
{
    const char *reseed = "{'op':'reseed','seed':9}";

    stage_open(&stage, "Cosmetic");
    json_t *whole = stage_call(&stage, "{'op':'play','seed':3,'full_frames':true,'state':true,"
                                       "'setup':{'troop':1," DUO "}}");

    ck_assert(json_equal(play_by_steps(130, NULL), whole));
    ck_assert(json_equal(play_by_steps(100000, NULL), whole));
    ck_assert(!json_equal(play_by_steps(100000, reseed), whole));
    ck_assert(json_equal(play_by_steps(130, reseed), play_by_steps(100000, reseed)));
    stage_close(&stage);
}
END_TEST

TEST(a_party_takes_a_list_of_commands_whole_or_not_at_all)
{
    stage_open(&stage, "");
    stage_call(&stage, "{'op':'start','setup':{'party':[{'actor':1,'hp':10}],'items':{'1':2}}}");
    assert_json(&stage, at(stage_call(&stage, "{'op':'options'}"), "items"),
                "[{'id':1,'targets':[0]}]");
    ck_assert_ptr_null(submit("[{'action':'use_item','id':1,'target':0},"
                              "{'action':'equip','member':0,'slot':0,'id':5}]"));
    assert_contains(stage.problem.detail, "the party has none");
    assert_json(&stage, at(step(), "state.party.0.hp"), "10");
    json_t *report = submit("[{'action':'use_item','id':1,'target':0},"
                            "{'action':'gain_weapon','id':5,'amount':1},"
                            "{'action':'equip','member':0,'slot':0,'id':5}]");

    assert_json(&stage, at(report, "state.party.0.hp"), "160");
    assert_json(&stage, at(report, "state.weapons"), "{'1':1}");
    stage_close(&stage);
}
END_TEST

static json_t *call_with(json_t *request, const char *path, const char *key, json_t *value)
{
    json_object_set(at(request, path), key, value);
    json_t *answer = script_worker_call(stage.worker, request, NULL, &stage.problem);

    ck_assert_msg(answer, "%s", stage.problem.detail);
    json_array_append_new(stage.kept, answer);
    return answer;
}

TEST(a_party_carries_its_wounds_on_and_heals_on_the_way)
{
    stage_open(&stage, "");
    json_t *won = stage_call(&stage, "{'op':'play','seed':3,'keep':true,'state':true,'setup':{"
                                     "'troop':1,'party':[{'actor':1,'level':9,'hp':200}],"
                                     "'items':{'1':5}}}");
    json_t *carried = call_with(stage_json(&stage, "{'op':'start','setup':{'troop':1}}"), "setup",
                                "save", at(won, "save"));
    json_t *healed = call_with(stage_json(&stage, "{'op':'start','setup':{'troop':1},'interlude':"
                                                  "{'heal_below':0.9,'use_items':true}}"),
                               "setup", "save", at(won, "save"));

    ck_assert(json_equal(at(carried, "state.party"), at(won, "state.party")));
    ck_assert(json_equal(at(carried, "state.gold"), at(won, "rewards.gold")));
    ck_assert_double_ge(number_at(healed, "units.0.hp"), 0.9 * number_at(healed, "units.0.max_hp"));
    ck_assert_double_lt(number_at(healed, "items.1"), number_at(won, "items.1"));
    stage_close(&stage);
}
END_TEST

TEST(a_save_keeps_what_plugins_put_in_it_and_takes_changes_on_top)
{
    stage_open_with(&stage, "{ const base = Game_Actor.prototype.paramBase;"
                            "Game_Actor.prototype.paramBase = function (id) {"
                            "  return id === 7 && this._charm || base.call(this, id); };"
                            "Game_Actor.prototype.setName = function (name) {"
                            "  this._charm = name.length; }; }");
    stage_call(&stage, "{'op':'start','setup':{'party':[{'actor':1,'name':'four'},"
                       "{'actor':2,'hp':7}],'gold':5,'switches':[1]}}");
    json_t *text = at(stage_call(&stage, "{'op':'save'}"), "save");
    json_t *report = call_with(
        stage_json(&stage,
                   "{'op':'start','setup':{'party':[{'actor':1,'level':8},{'actor':2,'hp':7}],"
                   "'gold':5,'switches':[2],'saved':{'setup':{'party':[{'actor':1,'level':3},"
                   "{'actor':2,'hp':7}],'gold':5,'switches':[1]}}}}"),
        "setup.saved", "contents", text);

    assert_json(&stage, at(report, "state.party.0.params.7"), "4");
    assert_json(&stage, at(report, "state.party.0.level"), "8");
    assert_json(&stage, at(report, "state.party.1.hp"), "7");
    assert_json(&stage, at(report, "state.gold"), "5");
    assert_json(&stage, at(report, "state.switches"), "[2]");
    assert_json(&stage, at(report, "draws"), "0");
    stage_close(&stage);
}
END_TEST
