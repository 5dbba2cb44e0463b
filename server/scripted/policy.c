/* A policy plans on a native mirror of the latest report, and chooses among the real options. */
#include "core/policy/bot.h"
#include "server/scripted/report.h"
#include "server/scripted/visit.h"

/* Auto Battle is the game's own, and its plugins may have changed it. */
static bool is_the_games_own(const struct policy *policy)
{
    return strcmp(policy->name, "auto") == 0;
}

struct planner {
    const struct policy *policy;
    struct fray_setup *setup; /* The mirror takes its terms, such as bans, but not its party. */
    struct bot bot;
};

static bool open_planner(struct planner *planner, const struct live_battle *battle,
                         const struct move *move, const struct policy *policy,
                         struct problem *problem)
{
    const struct fray_game *game = battle->head.game;
    struct node setup =
        node_root(json_copy(json_object_get(battle->origin, "setup")), NULL, problem);

    json_object_del(setup.json, "save");
    *planner = (struct planner){
        policy, codec_of(game)->read_setup(game, &setup, &(struct setup_context){ 0 }), { 0 }
    };
    json_decref(setup.json);
    bot_reset(&planner->bot, move->seed);
    if (move_has_generator(move))
        planner->bot.player.rng = move->generator;
    return planner->setup != NULL;
}

static json_t *choose(struct planner *planner, const struct live_battle *battle)
{
    return codec_of(battle->head.game)
        ->choose(planner->setup, scripted_latest(battle), planner->policy, &planner->bot.player);
}

static bool submit_policy(struct visit *visit, const char *name)
{
    return visit_submit(visit, json_pack("{s:s, s:s}", "op", "submit", "policy", name));
}

/* One member's command may close a menu to the next. The party then attacks, as in a study. */
static bool make_move(struct visit *visit, struct planner *planner, struct choice *choice)
{
    if (is_the_games_own(planner->policy))
        return submit_policy(visit, planner->policy->name);
    json_t *commands = choose(planner, visit->battle);
    bool taken = visit_submit(visit, json_pack("{s:s, s:O}", "op", "submit", "commands", commands));

    if (taken && choice) {
        write_json(&choice->text, commands);
        choice->generator = planner->bot.player.rng;
    }
    json_decref(commands);
    if (taken || visit->problem->kind != PROBLEM_ILLEGAL)
        return taken;
    *visit->problem = (struct problem){ 0 };
    return submit_policy(visit, attack_policy.name);
}

static bool finish(struct visit *visit, struct planner *planner)
{
    bool played = true;

    visit->hurried = true;
    while (played && !report_outcome(scripted_latest(visit->battle)))
        played = make_move(visit, planner, NULL);
    return played;
}

bool scripted_let_play(struct fray_battle *head, const struct move *move,
                       const struct policy *policy, struct choice *choice, struct sink *sink,
                       const atomic_bool *stop, struct problem *problem)
{
    struct visit visit = { .battle = (struct live_battle *)head, .stop = stop, .problem = problem };
    struct planner planner;

    if (!open_planner(&planner, visit.battle, move, policy, problem))
        return false;
    bool played = visit_end(&visit, move->finish ? finish(&visit, &planner)
                                                 : make_move(&visit, &planner, choice));

    fray_setup_free(planner.setup);
    if (played && move->finish)
        scripted_step(head, FRAY_FOREVER, sink);
    return played;
}

bool scripted_advise(struct writer *writer, const struct fray_battle *head, const struct move *move,
                     const struct policy *policy, struct problem *problem)
{
    const struct live_battle *battle = (const struct live_battle *)head;
    struct planner planner;

    if (is_the_games_own(policy))
        return problem_raise(problem, PROBLEM_UNSUPPORTED,
                             "the game's own Auto Battle gives no advice; let it move in a fork");
    if (!open_planner(&planner, battle, move, policy, problem))
        return false;
    json_t *advice = json_pack("{s:o}", "commands", choose(&planner, battle));

    write_json(writer, advice);
    json_decref(advice);
    fray_setup_free(planner.setup);
    return true;
}
