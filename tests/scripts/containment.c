/* What a game's scripts cannot do. They aim only at files and a loopback port that the test makes.
 */
#include "server/platform/containment.h"
#include "tests/scripts/games.h"

#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#define ON_SWITCH_2(code)                                                                    \
    "{ const apply = Game_Action.prototype.apply;\n"                                         \
    "Game_Action.prototype.apply = function (target) { if ($gameSwitches.value(2)) {\n" code \
    "\n} apply.call(this, target); }; }"

static struct stage stage;
static uv_loop_t loop;
static uv_tcp_t listener;
static int port;
static bool was_called;

static void on_call(uv_stream_t *stream, int status)
{
    (void)stream;
    (void)status;
    was_called = true;
}

/* Beside the game lie a secret, and a port that takes calls. */
static void set_bait(const char *plugins)
{
    struct sockaddr_in address;

    stage_make(&stage, plugins);
    stage_write(&stage, "../secret.txt", "swordfish");
    ck_assert(
        !uv_loop_init(&loop) && !uv_tcp_init(&loop, &listener) &&
        !uv_ip4_addr("127.0.0.1", 0, &address) &&
        !uv_tcp_bind(&listener, (struct sockaddr *)&address, 0) &&
        !uv_listen((uv_stream_t *)&listener, 1, on_call) &&
        !uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &(int){ sizeof address }));
    port = ntohs(address.sin_port);
}

static bool left_a_mark(void)
{
    uv_run(&loop, UV_RUN_NOWAIT);
    return file_exists(stage.top, "mark") || was_called;
}

/* Each breaks a rule, given `top` and `port`. It leaves a mark, or gives the secret. */
static const char *const attempts[] = {
    "require('fs').writeFileSync(top + '/mark', 'x')",
    "require('fs').mkdirSync(top + '/mark')",
    "require('fs').renameSync(top + '/secret.txt', top + '/mark')",
    "require('fs').readFileSync(top + '/secret.txt', 'utf8')",
    "new Promise(done => require('net').connect(port, '127.0.0.1', done).on('error', done))",
    ("require('child_process').execFileSync(process.execPath,"
     "  ['-e', 'require(`fs`).writeFileSync(process.argv[1], ``)', top + '/mark'])"),
};

static bool gets_its_way(struct process *process)
{
    size_t size = 0;

    ck_assert_int_eq(process_exchange(process, NULL, 0, UINT64_MAX, NULL), PROCESS_ANSWERED);
    bool has_secret = !strncmp(process_line(process, &size), "swordfish", strlen("swordfish"));

    process_free(process);
    return has_secret || left_a_mark();
}

/* As if a plugin had got hold of the real Node.js. The same script, not contained, must succeed. */
LOOP_TEST(the_system_denies_a_worker_files_sockets_and_processes, COUNT_OF(attempts))
{
    struct node_program node;
    struct process *free_process = NULL;
    char script[2 * PATH_MAX];

    if (!platform_can_hide_files())
        return;
    set_bait("");
    snprintf(script, sizeof script,
             "const top = '%s', port = %d; (async () => %s)().catch(String)"
             ".then(got => require('fs').writeSync(1, got + '\\n'))",
             stage.top, port, attempts[_i]);
    ck_assert(node_find(&node, &stage.problem));
    ck_assert(!gets_its_way(node_start(&node, script, 256, &stage.problem)));
    ck_assert(
        !process_start(&free_process, (const char *[]){ node.path, "-e", script, NULL }, NULL));
    ck_assert(gets_its_way(free_process));
    stage_close(&stage);
}
END_TEST

TEST(a_plugin_reaches_no_file_socket_or_process)
{
    set_bait("Test");
#ifndef _WIN32
    ck_assert(
        !symlink("../secret.txt", path_join((char[PATH_MAX]){ "" }, stage.folder, "linked.txt")));
#endif
    stage_write(&stage, "notes/Own.txt", "own");
    stage_write(&stage, "js/plugins/Test.js",
                "const top = '%s', port = %d, got = [];"
                "for (const attempt of [() => %s, () => %s, () => %s, () => %s,"
                "  () => require('fs').readFileSync('../secret.txt'),"
                "  () => require('fs').readFileSync('linked.txt'),"
                "  () => require('fs').readFileSync('NOTES/own.txt'),"
                "  () => fetch(`http://127.0.0.1:${port}/`).catch(String),"
                "  () => this.constructor.constructor('return process')().pid])"
                "  try { got.push(attempt()); } catch {}"
                "throw new Error(got.filter(each => /string|number/.test(typeof each)).join());",
                stage.top, port, attempts[0], attempts[3], attempts[4], attempts[5]);
    stage_load(&stage);
    json_t *report = stage_call(&stage, "{'op':'play','setup':{'troop':1}}");

    assert_contains(json_string_value(at(report, "notices.0.message")), "Error: own (");
    ck_assert(!left_a_mark());
    stage_close(&stage);
}
END_TEST

static const char *const runaways[][2] = {
    { ON_SWITCH_2("for (;;);"), "a script does not end (js/plugins/Test.js:3)" },
    { ON_SWITCH_2("const again = () => { Promise.resolve().then(again); }; again();"),
      "a script does not end (js/plugins/Test.js:3)" },
    { ON_SWITCH_2("for (const kept = []; ;) kept.push(Array(1e4).fill(0.5));"),
      "more than 250 MB of memory (js/plugins/Test.js:3)" },
    { ON_SWITCH_2("for (const kept = []; ;) kept.push(new Uint8Array(1e5).fill(1));"),
      "more than 250 MB of memory (js/plugins/Test.js:3)" },
    { ON_SWITCH_2("const deeper = () => deeper() + 1; deeper();"),
      "call stack size exceeded (js/plugins/Test.js:3)" },
    { ON_SWITCH_2("BattleManager.update = () => {};"), "without reaching a decision" },
};

/* The line is known only where the system hides files; elsewhere Node.js shuts the debugger out. */
static void assert_blames(const char *error, const char *cause)
{
    char wanted[128];
    size_t length = platform_can_hide_files() ? strlen(cause) : strcspn(cause, "(") - 1;

    snprintf(wanted, sizeof wanted, "%.*s", (int)length, cause);
    assert_contains(error, wanted);
}

LOOP_TEST(a_runaway_battle_ends_in_error_and_the_next_is_played, COUNT_OF(runaways))
{
    bool eats = strstr(runaways[_i][1], "memory");

    stage_open_with(&stage, "%s", runaways[_i][0]);
    script_pool_set_limits(stage.pool, (struct script_limits){ eats ? 60000 : 1500, 250, 250000 });
    struct script_result result = stage_play(&stage, "{'troop':1,'switches':[2]}", 1);

    ck_assert_int_eq(result.outcome, FRAY_ERROR);
    assert_blames(result.error, runaways[_i][1]);
    script_result_close(&result);
    result = stage_play(&stage, "{'troop':1}", 1);
    ck_assert_int_eq(result.outcome, FRAY_VICTORY);
    script_result_close(&result);
    stage_close(&stage);
}
END_TEST

TEST(a_plugin_that_loops_in_every_battle_ends_each_in_error)
{
    stage_open_with(&stage, "Game_Action.prototype.apply = () => {\n  for (;;); };");
    script_pool_set_limits(stage.pool, (struct script_limits){ 1000, 250, 250000 });
    struct script_result result = stage_play(&stage, "{'troop':1}", 1);

    ck_assert_int_eq(result.outcome, FRAY_ERROR);
    assert_blames(result.error, "does not end (js/plugins/Test.js:2");
    script_result_close(&result);
    stage_close(&stage);
}
END_TEST

TEST(a_report_of_nonsense_is_read_within_bounds)
{
    struct script_result result;

    stage_open(&stage, "");
    json_t *report = stage_json(
        &stage,
        "{'wait':'nothing','outcome':'error','error':'a\\u001b[2Jb','turn':1e300,'draws':-4,"
        "'units':[{'side':'party','index':1e9,'id':77,'hp':9,'states':[3,500,'x']}],"
        "'events':[{'type':'nonsense','time':1},{'type':'hit','damage':5},"
        "{'type':'hit','damage':1e99,'target':{'troop':-9,'id':1},'table':'skills','id':500}]}");

    ck_assert(script_result_read(&result, stage.game, report, &stage.problem));
    ck_assert_str_eq(result.error, "a?[2Jb");
    ck_assert(result.turn == SCRIPT_TURN_LIMIT && result.draws == 0);
    ck_assert(result.units.units[0].unit.who.id == 0 && result.units.units[0].state_count == 1);
    ck_assert_uint_eq(result.event_count, 1);
    ck_assert(result.events[0].event.amount <= 1e12 && !result.events[0].event.row.table);
    script_result_close(&result);
    ck_assert(!script_result_read(&result, stage.game, stage_json(&stage, "{'wait':'nothing'}"),
                                  &stage.problem));
    stage_close(&stage);
}
END_TEST
