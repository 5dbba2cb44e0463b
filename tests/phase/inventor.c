/*
 * A grammar does the work. In its texts, <name> stands for one of the forms of that rule, and
 * <name*> for up to three of them with commas between.
 */
#include "tests/phase/inventor.h"

#include "proto/phase/phase.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

#include <ctype.h>
#include <stdlib.h>

/* Deeper than this, a rule takes its first form, which must lead to an end. */
enum { FREE_DEPTH = 8 };

struct rule {
    const char *name;
    const char *const *forms;
};

#define WORD(constant, word) #word,
#define FORMS(...) ((const char *const[]){ __VA_ARGS__ NULL })

/* clang-format off */
static const struct rule grammar[] = {
    { "game", WORDS("{'heroes':{'h0':<hero>,'h1':<hero>,'h2':<hero>},"
                    "'skills':{'s0':<skill>,'s1':<skill>,'s2':<skill>,'s3':<skill>},"
                    "'items':{'i0':{<move>},'i1':{<move>}},'medals':{'m0':<medal>,'m1':<medal>},"
                    "'companions':{'c0':{'attack':2,'moves':[<trick*>]}},"
                    "'enemies':{'e0':<enemy>,'e1':<enemy>,'e2':<enemy>,'e3':<enemy>}}") },
    { "hero", WORDS("{'hp':<n>9,'attack':<n>,'traits':[<hero_trait*>],'skills':['s<i>','s<i>'],"
                    "'basic':{'target':'enemy','steps':[{'do':'hit',<hit>}]}}") },
    { "skill", WORDS("{'tp':<i>,<move>}", "{'hp':<n>,<move>}", "{'tp':<n>,'team':['h0','h1'],<move>}") },
    { "move", WORDS("'target':'<scope>','reach':['ground','<reach>'],'front_only':<bool>,"
                    "'steps':[<step>,<step>]") },
    { "trick", WORDS("{'if':<test>,<move>}") },
    { "medal", WORDS("{'traits':[<hero_trait*>],'modifiers':[<modifier*>]}",
                     "{'traits':[{'trait':<hero_trait>,'if':<calm_test>}]}") },
    { "modifier", WORDS("{'stat':'<stat>','add':<signed>,'if':<test>}",
                        "{'stat':'max_hp','add':<signed>,'if':<calm_test>}",
                        "{'stat':'cost','add':<signed>,'if':<calm_test>}") },
    { "enemy", WORDS("{'hp':<n>,'attack':<n>,'defence':<bit>,'guard':<bit>,'actions':<i>,'exp':<n>0,"
                     "'money':<i>,'position':'<start>','traits':[<enemy_trait*>],"
                     "'resist':{'<status>':<n>0},'hard':{'hp':<i>,'attack':<bit>},<quirk>,"
                     "'moves':[{'steps':[<enemy_step*>]},{'if':<test>,'steps':[<enemy_step>,<last>]}]}") },
    { "quirk", WORDS("'scales':[{'percent':<n>0,'above':<bit>,'if':<test>}]",
                     "'min_hp':<bit>", "'react':'<position>'", "'react_to':['e<i>']",
                     "'on_death':[<enemy_step>,<enemy_step>]") },
    { "last", WORDS("<enemy_step>", "{'do':'flee'}", "{'do':'sacrifice'}",
                    "{'do':'branch','if':{'chance':50},'then':[{'do':'again'}]}") },
    { "enemy_step", WORDS("{'do':'hit',<hit>}", "<step>", "<step>", "<step>", "{'do':'eat'}",
                          "{'to':'ally',<deed>}", "{'to':'weakest_ally',<deed>}", "{'do':'steal'}",
                          "{'do':'launch','rounds':<i>,<hit>}", "{'do':'mark','name':'random_position'}",
                          "{'do':'branch','if':{'chance':20},'then':[{'do':'flee'}]}") },
    { "step", WORDS("{<deed>}", "{'to':'<to>',<deed>}") },
    { "deed", WORDS("'do':'hit',<hit>", "'do':'hit',<hit>", "'do':'<gift>','amount':<amount>",
                    "'do':'<gift>','amount':<amount>", "'do':'<simple>'", "'do':'<simple>'",
                    "'do':'inflict','condition':'<condition>','rounds':<n>,'resist':<bool>",
                    "'do':'inflict','condition':'<paralysis>','delayed':true",
                    "'do':'cure','conditions':['<condition>','eaten']",
                    "'do':'revive','amount':<amount>,'ready':<bool>",
                    "'do':'summon','kind':'e<i>','ready':<bool>", "'do':'move','position':'<position>'",
                    "'do':'mark','name':'keep_charge'", "'do':'wait','ms':<i>",
                    "'do':'set','var':'v','add':<signed>",
                    "'do':'repeat','times':{'fail':0,'ok':<i>},'steps':[<step>]",
                    "'do':'branch','if':<test>,'then':[<step*>],'else':[<step>]") },
    { "hit", WORDS("'amount':<n>,'tags':[<tag*>]", "'amount':<amount>,'tags':[<tag*>],'status':'<status>'") },
    { "amount", WORDS("<signed>", "{'of':'<of>','percent':<n>0,'add':<i>}", "{'fail':<i>,'ok':<n>}",
                      "{'of':'var','var':'v','divide':<n>,'round':'up'}") },
    { "test", WORDS("<fact>", "<fact>", "{'not':<fact>}", "{'all':[<fact>,{'any':[<fact>,<fact>]}]}") },
    { "fact", WORDS("<calm_test>", "<calm_test>", "{'chance':<n>0}", "{'number_below':50}",
                    "{'grade':'ok'}", "{'blocked':<bool>}") },
    { "calm_test", WORDS("{'hard_mode':<bool>}", "{'reaction':<bool>}", "{'first_strike':<bool>}",
                         "{'round_at_least':<i>}", "{'enemies_at_most':<i>}", "{'var':'v','at_most':<i>}",
                         "{'has':'<condition>',<on>}", "{'position':'<position>',<on>}",
                         "{'place':<i>,<on>}", "{'hp_at_most':<n>,<on>}",
                         "{'hp_percent_at_most':50,<on>}") },
    { "on", WORDS("'on':'self'", "'on':'target'") },
    { "gift", WORDS("heal", "tp", "charge", "bonus_actions") },
    { "simple", WORDS("cleanse", "guard", "pin", "taunt", "release") },
    { "stat", WORDS("attack", "damage", "defence", "perfect_block", "resist_<status>") },
    { "condition", WORDS("<status>", "<status>", "regen", "tp_regen", "flipped", "toppled", "shield",
                         "braced", "taunted", "bound", "attack_up", "attack_down", "defence_up",
                         "defence_down") },
    { "status", WORDS("<paralysis>", "<paralysis>", "poison", "burn", "ink", "sticky") },
    { "paralysis", WORDS("freeze", "numb", "sleep") },
    { "start", WORDS("ground", "random", "<reach>", "<position>") },
    { "position", WORDS("ground", "flying", "underground", "away") },
    { "reach", WORDS("flying", "underground") },
    { "scope", phase_scope_words },
    { "to", WORDS("target", "self", "heroes", "enemies", "aim") },
    { "of", WORDS("attack", "team", "max_hp", "last", "actions") },
    { "tag", WORDS("'<tag_word>'") },
    { "tag_word", phase_tag_words },
    { "hero_trait", WORDS("'<hero_word>'") },
    { "hero_word", FORMS(PHASE_HERO_TRAITS(WORD) PHASE_SHARED_TRAITS(WORD)) },
    { "enemy_trait", WORDS("'<enemy_word>'") },
    { "enemy_word", phase_stat_words + FIRST_ENEMY_TRAIT },
    { "signed", WORDS("<n>", "<n>", "-<n>") },
    { "n", WORDS("1", "2", "3", "4", "5", "7", "9") },
    { "i", WORDS("0", "1", "2", "3") },
    { "bit", WORDS("0", "1") },
    { "bool", WORDS("false", "true") },

    /* A set-up names rows by the labels of their tables, and heroes by their ids. */
    { "setup", WORDS("{'troop':[<crowd>],'party':[<party>],'companions':[<pets>],"
                     "'items':{'<items>':<i>},'bag_capacity':3,'max_tp':<n>0,'charms':<i>,'rank':<n>,"
                     "'exp':90,'opening':'<opening>','<flag>':true,'max_turns':20,"
                     "'profile':{'attack':[20,60,20],'block':[40,40,20]},'arena_conditions':{<conditions>}}") },
    { "crowd", WORDS("'<enemies>'", "<crowd>,<crowd>", "'<enemies>','<enemies>'",
                     "'<enemies>','<enemies>','<enemies>','<enemies>','<enemies>'") },
    { "party", WORDS("{'actor':'<0>',<kit>},{'actor':'<1>',<kit>},{'actor':'<2>',<kit>}", "{'actor':'<1>',<kit>}",
                     "{'actor':'<2>',<kit>},{'actor':'<0>','hp':<i>,<kit>},{'actor':'<1>',<kit>}") },
    { "kit", WORDS("'medals':['<medals>']", "'medals':['<medals>','<medals>'],'conditions':{<conditions>}") },
    { "pets", WORDS("", "'<companions>'", "'<companions>','<companions>'") },
    { "conditions", WORDS("", "", "'<condition>':<i>") },
    { "opening", phase_opening_words },
    { "flag", WORDS("can_flee", "hard", "hardest", "elite", "perfect_only", "no_exp") },
};
/* clang-format on */

struct inventor {
    const struct fray_game *game;
    struct rng *rng;
    struct writer text;
};

static bool is_named(const char *word, const char *name, size_t size)
{
    return word && strlen(word) == size && !strncmp(word, name, size);
}

static const char *pick_form(struct inventor *inventor, const char *name, size_t size, int depth)
{
    for (const struct rule *rule = grammar; rule < grammar + COUNT_OF(grammar); rule++) {
        uint32_t count = 0;

        if (!is_named(rule->name, name, size))
            continue;
        while (rule->forms[count])
            count++;
        bool must_end = depth > FREE_DEPTH && strchr(rule->forms[count - 1], '<');

        return rule->forms[must_end ? 0 : rng_below(inventor->rng, count)];
    }
    const struct table *table = inventor->game->tables;

    if (isdigit(*name))
        return table[TABLE_HEROES].names[*name - '0'];
    while (!is_named(table->label, name, size))
        table++;
    return table->names[rng_below(inventor->rng, (uint32_t)table->count)];
}

static void expand(struct inventor *inventor, const char *form, int depth)
{
    for (const char *open = strchr(form, '<'); open; open = strchr(form, '<')) {
        size_t size = strcspn(open + 1, "*>");
        uint32_t times = open[1 + size] == '*' ? rng_below(inventor->rng, 4) : 1;

        write_raw(&inventor->text, form, (size_t)(open - form));
        for (uint32_t i = 0; i < times; i++) {
            write_raw(&inventor->text, ",", i > 0);
            expand(inventor, pick_form(inventor, open + 1, size, depth), depth + 1);
        }
        form = strchr(open, '>') + 1;
    }
    write_raw(&inventor->text, form, strlen(form));
}

struct fray_game *invent_game(struct rng *rng)
{
    struct inventor inventor = { .rng = rng };
    struct problem problem = { 0 };

    expand(&inventor, "<game>", 0);
    json_t *files = json_pack("{s:o}", GAME_FILE, test_json(writer_text(&inventor.text)));
    struct fray_game *game = phase_codec.load(files, &problem);

    ck_assert_msg(game, "%s: %s", problem.pointer, problem.detail);
    json_decref(files);
    free(inventor.text.bytes);
    return game;
}

struct fray_setup *invent_setup(const struct fray_game *game, struct rng *rng)
{
    struct inventor inventor = { game, rng };

    expand(&inventor, "<setup>", 0);
    struct fray_setup *setup = test_setup(game, writer_text(&inventor.text));

    free(inventor.text.bytes);
    return setup;
}
