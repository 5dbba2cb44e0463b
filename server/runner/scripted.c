#include "server/runner/scripted.h"

#include "proto/codec.h"
#include "proto/study/sums.h"

#include <stdlib.h>

/* Each is kept until the battle is over. The longest battle that a set-up allows has far fewer. */
enum { REPORT_LIMIT = 100000 };

/* A battle in play. */
struct session {
    struct scripted_battle *battle;
    struct scripted_player *player;
    struct script_worker *worker;
    const atomic_bool *stop;
    struct problem problem;
};

bool is_workers_policy(const struct policy *policy)
{
    return policy == &attack_policy || strcmp(policy->name, "auto") == 0;
}

void scripted_player_open(struct scripted_player *player, struct scripts *scripts,
                          const struct scenario *scenario)
{
    *player = (struct scripted_player){
        .scripts = scripts,
        .scenario = scenario,
        .bot.policy = scenario->policies[0],
        .notices = json_object(),
    };
    player->bot.player.fired = memory_new(player->bot.policy->line_count, sizeof(uint64_t));
}

void scripted_player_close(struct scripted_player *player)
{
    script_game_release(player->game);
    bot_close(&player->bot);
    json_decref(player->notices);
}

void scripted_battle_clear(struct scripted_battle *battle)
{
    for (size_t i = 0; i < battle->report_count; i++)
        script_result_close(&battle->reports[i]);
    free(battle->reports);
    json_decref(battle->moves);
    json_decref(battle->party);
    *battle = (struct scripted_battle){ 0 };
}

static void add_report(struct scripted_battle *battle, struct script_result report)
{
    battle->reports = memory_extend(battle->reports, battle->report_count, 1, sizeof report);
    battle->reports[battle->report_count++] = report;
}

/* Takes over the request. Returns a new reference, or NULL. */
static json_t *ask(struct session *session, json_t *request)
{
    json_t *answer = script_worker_call(session->worker, request, session->stop, &session->problem);

    json_decref(request);
    return answer;
}

static bool ask_for_report(struct session *session, json_t *request)
{
    json_t *answer = ask(session, request);
    struct script_result report;
    bool read = answer && script_result_read(&report, session->player->scenario->game, answer,
                                             &session->problem);

    if (read)
        add_report(session->battle, report);
    json_decref(answer);
    return read;
}

static json_t *first_request(const struct scenario *scenario, const struct scripted_order *order,
                             const char *policy)
{
    const struct interlude *interlude = order->interlude;
    json_t *setup = json_copy(scenario->setup_json);
    json_t *request =
        json_pack("{s:s, s:o, s:I, s:s*, s:b, s:b, s:b}", "op", policy ? "play" : "start", "setup",
                  setup, "seed", (json_int_t)(order->seed & RNG_MAX_SEED), "policy", policy,
                  "trace", order->traced, "plan", !policy, "repeats", true);

    if (!order->party)
        return request;
    /* These are in the party by now, and may have changed since. */
    for (const char *const *key = WORDS("saved", "switches", "variables"); *key; key++)
        json_object_del(setup, *key);
    json_object_set(setup, "save", order->party);
    json_object_set_new(request, "interlude",
                        json_pack("{s:i, s:f, s:b, s:b}", "steps", interlude->steps, "heal_below",
                                  interlude->heal_below, "use_skills", interlude->use_skills,
                                  "use_items", interlude->use_items));
    return request;
}

/* Takes over the move. */
static bool submit(struct session *session, json_t *request, json_t *move)
{
    bool taken = ask_for_report(session, json_copy(move));

    json_object_set(move, "request", request);
    if (taken)
        json_array_append(session->battle->moves, move);
    json_decref(move);
    return taken;
}

/* A plugin may refuse a round that its menus offered, as when two members share a cost. */
static bool decide(struct session *session, json_t *report)
{
    json_t *request = json_object_get(json_object_get(report, "state"), "request");
    const struct fray_setup *setup = session->player->scenario->setup;
    struct bot *bot = &session->player->bot;
    json_t *commands = codec_of(setup->game)->choose(setup, report, bot->policy, &bot->player);

    if (submit(session, request, json_pack("{s:s, s:o}", "op", "submit", "commands", commands)))
        return true;
    if (!script_worker_is_alive(session->worker))
        return false;
    session->problem = (struct problem){ 0 };
    return submit(session, request, json_pack("{s:s, s:s}", "op", "submit", "policy", "attack"));
}

static bool play_to_end(struct session *session, const struct scripted_order *order)
{
    const struct scenario *scenario = session->player->scenario;
    struct scripted_battle *battle = session->battle;
    const char *policy =
        is_workers_policy(scenario->policies[0]) ? scenario->policies[0]->name : NULL;
    bool goes_on = ask_for_report(session, first_request(scenario, order, policy));

    bot_reset(&session->player->bot, order->seed);
    while (goes_on && !scripted_end(battle)->outcome) {
        if (battle->report_count == REPORT_LIMIT)
            return problem_raise(&session->problem, PROBLEM_BAD_GAME,
                                 "the game would hang: it asks for decisions without end");
        goes_on = scripted_end(battle)->wait == FRAY_WAIT_DECISION
                      ? decide(session, scripted_end(battle)->answer)
                      : ask_for_report(session, json_pack("{s:s}", "op", "step"));
    }
    return goes_on;
}

/* A worker takes a battle back if the scene that it kept has changed it. It then keeps no more. */
static bool play_soundly(struct session *session, const struct scripted_order *order)
{
    if (!play_to_end(session, order))
        return false;
    if (!json_is_true(json_object_get(scripted_end(session->battle)->answer, "again")))
        return true;
    scripted_battle_clear(session->battle);
    session->battle->moves = json_array();
    return play_to_end(session, order);
}

static bool keep_party(struct session *session)
{
    enum fray_outcome outcome = scripted_end(session->battle)->outcome;

    if (!session->player->scenario->base->carried || outcome == FRAY_ERROR ||
        outcome == FRAY_DEFEAT)
        return true;
    json_t *answer = ask(session, json_pack("{s:s}", "op", "save"));

    session->battle->party = json_incref(json_object_get(answer, "save"));
    json_decref(answer);
    return json_is_string(session->battle->party) ||
           problem_raise(&session->problem, PROBLEM_BAD_GAME, "the game could not save its party");
}

static void end_in_error(struct scripted_battle *battle, const struct problem *problem)
{
    struct script_result report = { .outcome = FRAY_ERROR };

    if (battle->report_count) {
        report.turn = scripted_end(battle)->turn;
        report.draws = scripted_end(battle)->draws;
    }
    report.error =
        arena_text(&report.arena, problem_text(problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    add_report(battle, report);
}

static void count_notices(struct scripted_player *player, const struct script_result *end)
{
    json_t *met = json_object();

    for (size_t i = 0; i < end->notice_count; i++)
        sums_set_notice(met, player->scenario->game, &end->notices[i], 1);
    sums_add(player->notices, met);
    json_decref(met);
}

bool scripted_play(struct scripted_battle *battle, struct scripted_player *player,
                   const struct scripted_order *order, const atomic_bool *stop)
{
    struct scripts *scripts = player->scripts;
    struct scripted_battle played = { .moves = json_array() };
    struct session session = { &played, player, .stop = stop };

    if (!player->game)
        player->game = scripts_game(scripts, player->scenario, player->without);
    if (player->game)
        session.worker =
            script_pool_take(scripts->workers, player->game, 0, stop, &session.problem);
    bool ended = session.worker && play_soundly(&session, order) && keep_party(&session);

    if (session.worker)
        script_pool_give(scripts->workers, session.worker, 0);
    scripted_battle_clear(battle);
    *battle = played;
    if (ended)
        count_notices(player, scripted_end(battle));
    else if (session.worker && session.problem.kind == PROBLEM_BAD_GAME)
        end_in_error(battle, &session.problem);
    else
        return scripts_fail(scripts, &session.problem);
    return true;
}
