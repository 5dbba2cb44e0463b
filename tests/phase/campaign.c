/* What a party takes from one battle to the next, and how it heals on the way. */
#include "tests/phase/fight.h"

static const char game[] =
    "'items':{'nut':{'target':'hero','steps':[{'do':'heal','amount':3}]}},'skills':{"
    "'dab':{'tp':1,'target':'hero','steps':[{'do':'heal','amount':1}]},"
    "'mend':{'tp':4,'target':'hero','steps':[{'do':'heal','amount':{'fail':0,'ok':4}}]},"
    "'leech':{'target':'hero','steps':[{'do':'heal','amount':9},"
    "{'do':'heal','to':'heroes','amount':-1}]},"
    "'bleed':{'hp':1,'target':'hero','steps':[{'do':'heal','amount':9}]}}";

/* Wins a fight with ann at 2 of 20 HP, and starts another. */
static void fight_twice(struct interlude interlude)
{
    FIGHT(.foe = "'exp':8,'traits':['fixed_exp']", .skill = SMITE, .game = game,
          .setup = "'party':[{'actor':'ann','hp':2,'conditions':{'ink':9}},'bo'],'tp':5,"
                   "'items':{'nut':3},'gold':7");
    use(BO, "move", 0);
    struct fray_battle *ended = fray_battle_fork(&battle->base);
    struct fray_setup *next = test_setup(ended->game, "{'troop':['foe'],'party':['cy','ann']}");

    phase_rules.carry(ended, &interlude, next, 2, &battle->base, NULL);
    fray_setup_free(next);
    fray_battle_free(ended);
}

TEST(wounds_and_goods_carry_over_but_conditions_do_not)
{
    fight_twice((struct interlude){ .heal_below = 0.5 });
    assert_state("party.hp,party.states,tp,gold,items,exp",
                 "'party':[{'hp':20,'states':[]},{'hp':2,'states':[]}],'tp':5,'gold':7,"
                 "'items':{'nut':3},'exp':8");
}
END_TEST

TEST(the_best_harmless_skill_heals_while_tp_lasts_and_then_items)
{
    fight_twice((struct interlude){ .heal_below = 0.5, .use_skills = true, .use_items = true });
    assert_state("party.hp,tp,items", "'party':[{'hp':20},{'hp':10}],'tp':0,'items':{'nut':2}");
    fight_twice((struct interlude){ .heal_below = 1, .use_items = true });
    assert_state("party.hp,tp,items", "'party':[{'hp':20},{'hp':11}],'tp':5,'items':{}");
}
END_TEST
