/* Games and set-ups: what is refused, what is remarked on, and what is inherited. */
#include "tests/phase/fight.h"

#define FOE_STEP "/enemies/foe/moves/0/steps/0"
#define SKILL_STEP "/skills/move/steps/0"
#define NESTED(steps) STEP(repeat, "'times':1,'steps':[" steps "]")
#define BRANCH(test) STEP(branch, "'if':{" test "}")
#define ACCEPTS(...) try_fight(&(struct scene){ __VA_ARGS__ })

struct refusal {
    struct scene scene;
    const char *pointer, *cause;
};

/* clang-format off */
static const struct refusal wrong_games[] = {
    { { .game = "'ruleset':'duel'" }, "/ruleset", "phase" },
    { { .game = "'enemys':{}" }, "/enemys", "enemies" },
    { { .game = "'skills':[]" }, "/skills", "object" },
    { { .game = "'heroes':{'dee':{'hp':1}}" }, "/heroes/dee/basic", "missing" },
    { { .game = "'heroes':{'ann':{'hp':0}}" }, "/heroes/ann/hp", "1" },
    { { .game = "'heroes':{'ann':{'skills':['mvoe']}}", .skill = "" }, "/heroes/ann/skills/0", "move" },
    { { .game = "'heroes':{'ann':{'medals':['tin']}}" }, "/heroes/ann/medals/0", "tin" },
    { { .game = "'enemies':{'a:b':{}}" }, "/enemies/a:b", "cannot contain" },
    { { .game = "'enemies':{'':{}}" }, "/enemies/", "1 to 64" },
    { { .game = "'enemies':{'a\\tb':{}}" }, "/enemies/a?b", "control" },
    { { .game = "'skills':{'s':{'tp':1,'hp':1,'steps':[]}}" }, "/skills/s/hp", "not both" },
    { { .game = "'skills':{'s':{'team':['ann','dee'],'steps':[]}}" }, "/skills/s/team/1", "dee" },
    { { .game = "'skills':{'s':{'reach':['away'],'steps':[]}}" }, "/skills/s/reach/0", "away" },
    { { .game = "'items':{'i':{}}" }, "/items/i/steps", "missing" },
    { { .game = "'encounters':{'e':{'enemies':[]}}" }, "/encounters/e/enemies", "at least one" },
    { { .game = "'start':{'max_tp':5,'tp':6}" }, "/start/tp", "at most 5" },
    { { .game = "'medals':{'m':{'modifiers':[{'stat':'luck','add':1}]}}" },
      "/medals/m/modifiers/0/stat", "luck" },
    { { .game = "'medals':{'m':{'modifiers':[{'stat':'cost','add':1,'if':{'chance':5}}]}}" },
      "/medals/m/modifiers/0/if/chance", "between actions" },
    { { .traits = "'flippable'" }, "/heroes/ann/traits/0", "flippable" },
    { { .foe = "'traits':['thorns']" }, "/enemies/foe/traits/0", "thorns" },
    { { .foe = "'resist':{'slep':5}" }, "/enemies/foe/resist/slep", "sleep" },
    { { .foe = "'react_to':['ann']" }, "/enemies/foe/react_to/0", "ann" },
    { { .foe = "'moves':[{'name':'1','steps':[]},{'steps':[]}]" }, "/enemies/foe/moves/1/name", "taken" },
    { { .foe = "'on_death':[" DO(again) "]" }, "/enemies/foe/on_death/0/do", "not an action" },
    { { .foe_does = DO(hti) }, FOE_STEP "/do", "hit" },
    { { .foe_does = DO(hit) }, FOE_STEP "/amount", "missing" },
    { { .foe_does = HIT(1.5) }, FOE_STEP "/amount", "1.5" },
    { { .foe_does = HIT_WITH(1, "'ms':5") }, FOE_STEP "/ms", "ms" },
    { { .foe_does = TAGGED(1, sharp) }, FOE_STEP "/tags", "sharp" },
    { { .foe_does = STEP(hit, "'amount':{'ok':1}") }, FOE_STEP "/amount/fail", "missing" },
    { { .foe_does = STEP(hit, "'amount':{'of':'last','min':3,'max':2}") }, FOE_STEP "/amount/max", "3" },
    { { .foe_does = STEP(inflict, "'condition':'shield'") }, FOE_STEP "/condition", "rounds" },
    { { .foe_does = STEP(inflict, "'condition':'eaten','rounds':1") }, FOE_STEP "/condition", "eat" },
    { { .foe_does = STEP(inflict, "'condition':'ink','delayed':true") }, FOE_STEP "/delayed", "only freeze" },
    { { .foe_does = STEP(summon, "'kind':'fo'") }, FOE_STEP "/kind", "foe" },
    { { .foe_does = STEP(set, "'var':'n','value':1,'add':1") }, FOE_STEP "/add", "either" },
    { { .foe_does = BRANCH("") }, FOE_STEP "/if", "what it tests" },
    { { .foe_does = BRANCH("'chance':5,'blocked':true") }, FOE_STEP "/if/blocked", "join" },
    { { .foe_does = BRANCH("'chance':5,'on':'target'") }, FOE_STEP "/if/on", "on" },
    { { .foe_does = BRANCH("'not':{'var':'n'}") }, FOE_STEP "/if/not", "equals" },
    { { .foe_does = BRANCH("'var':'n','equals':null") }, FOE_STEP "/if", "equals" },
    { { .foe_does = NESTED(NESTED(NESTED(NESTED(NESTED(NESTED(NESTED(NESTED(DO(flee))))))))) },
      FOE_STEP "/steps/0/steps/0/steps/0/steps/0/steps/0/steps/0/steps/0/steps", "8 deep" },
    { { .skill = DO(flee) }, SKILL_STEP "/do", "only an enemy" },
    { { .skill = DO(sacrifice) }, SKILL_STEP "/do", "only an enemy" },
    { { .skill = DO(again) }, SKILL_STEP "/do", "only an enemy" },
    { { .skill = DO(eat) }, SKILL_STEP "/do", "only an enemy" },
    { { .skill = NESTED(DO(steal)) }, SKILL_STEP "/steps/0/do", "only an enemy" },
    { { .skill = STEP(launch, "'amount':1,'rounds':1") }, SKILL_STEP "/do", "only an enemy" },
    { { .skill = STEP(mark, "'name':'random_position'") }, SKILL_STEP "/name", "only an enemy" },
};

static const struct refusal wrong_setups[] = {
    { { .setup = "'troop':'nobody'" }, "/troop", "nobody" },
    { { .setup = "'troop':['foe','fo']" }, "/troop/1", "foe" },
    { { .setup = "'party':[]" }, "/party", "at least one" },
    { { .setup = "'party':['ann',{'actor':'ann'}]" }, "/party/1/actor", "twice" },
    { { .setup = "'party':[{'actor':'ann','skills':['bo:attack']}]" }, "/party/0/skills/0", "bo:attack" },
    { { .setup = "'party':[{'actor':'ann','conditions':{'eaten':1}}]" }, "/party/0/conditions/eaten", "eaten" },
    { { .setup = "'formation':[0,1]" }, "/formation", "all 3" },
    { { .setup = "'formation':['ann',0,1]" }, "/formation/1", "twice" },
    { { .setup = "'exp':100" }, "/exp", "at most 99" },
    { { .setup = "'items':{'nut':2},'bag_capacity':1", .game = "'items':{'nut':{'steps':[]}}" },
      "/items", "at most 1" },
    { { .setup = "'profile':{'block':[50,40,5]}" }, "/profile/block", "add up to 100" },
    { { .setup = "'can_flee':true,'can_escape':true" }, "/can_escape", "only one" },
    { { .setup = "'level':3" }, "/level", "level" },
};
/* clang-format on */

static void assert_refusal(const struct refusal *refusal, const char *file)
{
    ck_assert_msg(!try_fight(&refusal->scene), "%s was accepted", refusal->pointer);
    ck_assert_str_eq(problem.file, file);
    ck_assert_str_eq(problem.pointer, refusal->pointer);
    assert_contains(problem.detail, refusal->cause);
}

LOOP_TEST(X6_a_wrong_game_is_refused_with_the_file_the_place_and_the_cause, COUNT_OF(wrong_games))
{
    assert_refusal(&wrong_games[_i], "game.json");
}
END_TEST

LOOP_TEST(S1_a_wrong_setup_is_refused_with_the_place_and_the_cause, COUNT_OF(wrong_setups))
{
    assert_refusal(&wrong_setups[_i], "");
}
END_TEST

/* `count` copies of a text with commas between, and a number in place of its %d. */
static const char *copies(const char *pattern, int count)
{
    static struct writer list;

    list.size = 0;
    for (int i = 0; i < count; i++) {
        write_raw(&list, ",", i > 0);
        write_format(&list, pattern, i);
    }
    return writer_text(&list);
}

LOOP_TEST(limits_are_where_the_docs_put_them, 2)
{
    ck_assert_int_eq(ACCEPTS(.skill = copies(STEP(set, "'var':'v%d','add':1"), 16 + _i)), !_i);
    ck_assert_int_eq(
        ACCEPTS(.skill = format(BRANCH("'any':[%s]"), copies("{'chance':%d}", 31 + _i))), !_i);
    ck_assert_int_eq(
        ACCEPTS(.game = format("'skills':{%s}", copies("'s%d':{'steps':[]}", 32 + _i))), !_i);
    ck_assert_int_eq(
        ACCEPTS(.foe = format("'moves':[%s]", copies("{'weight':%d,'steps':[]}", 32 + _i))), !_i);
}
END_TEST

TEST(S1_a_setup_overrides_its_encounter_which_overrides_the_start)
{
    FIGHT(.game = "'start':{'gold':1,'rank':2,'charms':3},"
                  "'encounters':{'den':{'enemies':['foe','foe'],'rank':4,'charms':5}}",
          .setup = "'troop':'den','charms':6");
    assert_state("row,gold,rank,charms", "'row':[0,1],'gold':1,'rank':4,'charms':6");
}
END_TEST

TEST(S1_a_member_adds_skills_and_replaces_medals_and_a_ban_takes_away)
{
    FIGHT(.game = "'skills':{'a':{'steps':[]},'b':{'steps':[]},'c':{'steps':[]}},"
                  "'items':{'fig':{'steps':[]},'nut':{'steps':[]}},'medals':{'x':{},'y':{}},"
                  "'heroes':{'ann':{'skills':['c','b'],'medals':['x']}}",
          .setup = "'party':[{'actor':'ann','skills':['a'],'medals':['y','y']}],"
                   "'items':{'fig':2,'nut':1},'ban':{'skills':['b'],'items':['fig']}");
    assert_state("party.skills,party.medals,items",
                 "'party':[{'skills':['a','c'],'medals':['y','y']}],'items':{'nut':1}");
}
END_TEST

/* clang-format off */
static const struct {
    struct scene scene;
    const char *code;
} findings[] = {
    { { .foe_does = STEP(move, "'to':'heroes','position':'flying'") }, "idle_step" },
    { { .foe_does = DO(guard) }, "idle_step" },
    { { .foe_does = DO(taunt) }, "idle_step" },
    { { .foe_does = STEP(eat, "'to':'self'") }, "idle_step" },
    { { .foe_does = STEP(revive, "'amount':1") }, "idle_step" },
    { { .foe_does = STEP(heal, "'amount':1") }, "helps_the_party" },
    { { .foe_does = STEP(inflict, "'condition':'flipped','rounds':1") }, "hero_flipped" },
    { { .foe_does = BRANCH("'var':'n','equals':1") }, "variable_never_set" },
    { { .foe = "'min_hp':1" }, "unbeatable_enemy" },
    { { .foe = "'position':'underground'" }, "unreachable_enemy" },
    { { .foe = "'traits':['dependent']", .game = "'encounters':{'e':{'enemies':['foe']}}" }, "only_dependents" },
    { { .game = "'skills':{'s':{'tp':11,'steps':[]}}" }, "unaffordable_skill" },
    { { .skill = "", .game = "'heroes':{'ann':{'skills':[]},'bo':{'skills':[]},'cy':{'skills':[]}}" },
      "unused_skill" },
    { { .game = "'encounters':{'e':{'enemies':['foe']}},'enemies':{'spare':{}}" }, "unused_enemy" },
};
/* clang-format on */

static bool has_found(const char *code)
{
    const struct fray_game *game = battle->base.game;

    for (uint32_t i = 0; i < game->notice_count; i++) {
        if (!strcmp(game->notices[i].code, code))
            return true;
    }
    return false;
}

LOOP_TEST(a_doubtful_game_loads_with_a_notice, COUNT_OF(findings))
{
    open_fight(&findings[_i].scene);
    ck_assert_msg(has_found(findings[_i].code), "no %s", findings[_i].code);
    FIGHT(.foe_does = HIT(1), .skill = HIT(1), .game = "'encounters':{'e':{'enemies':['foe']}}");
    ck_assert_uint_eq(battle->base.game->notice_count, LIMIT_COUNT);
}
END_TEST
