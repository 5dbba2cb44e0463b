#include "tests/story/stories.h"

#include <stdlib.h>

#define AUTORUN "{'trigger': 3}"
#define ON_SWITCH(id) "{'conditions': {'switch1Valid': true, 'switch1Id': " #id "}}"

/* The values of the drafted steps that have this verb. */
static const char *steps(const char *verb)
{
    json_t *values = keep(json_array());
    json_t *step = NULL;
    size_t index = 0;

    json_array_foreach(value_at(story_route(the_story(), &(struct problem){ 0 }), "steps"), index,
                       step)
        json_array_append(values, value_at(step, verb));
    return text_of(values);
}

static json_t *fights(void)
{
    return story_fights(the_story(), &(struct problem){ 0 });
}

TEST(the_example_is_drafted_in_the_order_of_its_story)
{
    ck_assert_str_eq(steps("fight"), "[11,10]");
    ck_assert_str_eq(steps("walk.0.troop"), "[1,5,5,7]");
    ck_assert_str_eq(steps("guess"), "[]");
    ck_assert_str_eq(TABLE(fights(), "troop", "map"),
                     "[[1,1],[2,1],[3,1],[4,1],[9,1],[5,2],[6,2],[7,2],[8,2],[11,4],[10,5]]");
    ck_assert_str_eq(TABLE(value_at(fights(), "10.setup.party"), "actor"), "[[1],[3],[4],[5]]");
    ck_assert(number_at(fights(), "0.level") == 3 && number_at(fights(), "10.level") > 6);
    ck_assert_str_eq(text_at(fights(), "0.setup.advantage"), "roll");
}
END_TEST

TEST(a_fight_waits_for_its_switch_and_the_easier_of_two_comes_first)
{
    add_event(GULL_REST, ON_SWITCH(3), "[[0,301,0,1,false,false]]");
    add_event(GULL_REST, "{}", "[[0,111,0,3,0],[1,301,0,8,false,false],[1,301,0,2,false,false]]");
    add_event(GULL_REST, ON_SWITCH(3), "[[0,301,0,5,false,false]]");
    ck_assert_str_eq(steps("fight"), "[11,10,1,5,8,2]");
}
END_TEST

TEST(what_nothing_opens_is_forced_and_marked_as_a_guess)
{
    add_event(GULL_REST, ON_SWITCH(1), "[[0,301,0,1,false,false]]");
    ck_assert_str_eq(steps("fight"), "[11,10,1]");
    ck_assert_str_eq(steps("guess"), "['event 6, page 1']");
}
END_TEST

TEST(a_choice_that_cannot_be_made_again_gives_one_reward_and_avoids_death)
{
    edit("Map003.json", "events.1.pages.0", "list",
         text_of(keep(
             lines("[[0,102,['a','b','c']],[0,402,0],[1,125,0,0,1],[1,353],[0,402,1],[1,125,0,0,2],"
                   "[0,402,2],[1,125,0,0,3],[0,123,'A',0]]"))));
    ck_assert_str_eq(steps("gain.gold"), "[2,200,100,150]");
}
END_TEST

TEST(loops_and_calls_without_end_are_left)
{
    json_object_set_new(value_at(file("CommonEvents.json"), "1"), "list",
                        lines("[[0,121,1,1,0],[0,117,1],[0,117,1]]"));
    add_event(GULL_REST, AUTORUN,
              "[[0,118,'top'],[0,112],[1,125,0,0,7],[0,413],[0,119,'top'],[0,117,1]]");
    ck_assert_str_eq(steps("gain.gold"), "[150,7,200,100,150]");
    ck_assert_str_eq(steps("fight"), "[11,10]");
}
END_TEST

TEST(what_events_do_to_actors_reaches_the_party)
{
    add_event(GULL_REST, AUTORUN,
              "[[0,316,0,1,0,0,4,false],[0,318,0,0,0,9],[0,317,0,2,2,0,0,5],[0,121,1,1,0]]");
    ck_assert_str_eq(TABLE(value_at(fights(), "0.setup.party"), "level", "skills", "bonuses.atk"),
                     "[[7,[9],null],[3,[9],5],[3,[9],null],[3,[9],null]]");
    ck_assert_str_eq(text_of(value_at(fights(), "0.setup.switches")), "[1]");
}
END_TEST

TEST(enemies_that_stand_about_are_one_stop)
{
    for (int i = 0; i < 4; i++)
        add_event(GULL_REST, "{}", "[[0,301,0,1,true,false],[0,123,'A',0]]");
    ck_assert_str_eq(steps("roaming"), "[true]");
    assert_contains(steps(""), "{'walk':[{'troop':1,'weight':4}],'rush':2,'explore':4,");
}
END_TEST

LOOP_TEST(a_draft_is_made_anew_until_it_is_edited, 2)
{
    json_t *route = keep(route_of_draft(test_json("[{'fight': 1}]")));
    char *text = route_text(route);

    json_object_set_new(file(NULL), ROUTE_FILE, json_loads(text, 0, NULL));
    if (_i)
        edit(ROUTE_FILE, "steps.0", "fight", "'Leech Pool'");
    ck_assert_str_eq(TABLE(keep(json_pack("[O]", value_at(fights(), "0"))), "troop"),
                     _i ? "[[2]]" : "[[1]]");
    ck_assert_uint_eq(json_array_size(fights()), _i ? 1 : 11);
    free(text);
}
END_TEST

TEST(a_wrong_step_is_blamed_on_the_file)
{
    struct problem problem = { 0 };

    json_object_set_new(file(NULL), ROUTE_FILE,
                        test_json("{'steps': [{'inn': 5}, {'fight': 'Rat Pear'}]}"));
    ck_assert_ptr_null(story_fights(the_story(), &problem));
    assert_contains(problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }),
                    ROUTE_FILE ": /steps/1/fight:");
}
END_TEST

TEST(a_scene_that_never_settles_does_not_hide_later_fights)
{
    add_event(GULL_REST, "{}",
              "[[0,111,0,1,0],[1,121,1,1,1],[1,115],[0,111,0,1,1],[1,121,1,1,0],[1,115],"
              "[0,301,0,1,false,false]]");
    add_event(GULL_REST, ON_SWITCH(9), "[[0,301,0,2,false,false]]");
    ck_assert_str_eq(steps("fight"), "[11,10,2]");
}
END_TEST
