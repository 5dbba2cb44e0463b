#include "server/scripts/node.h"

#include "server/platform/containment.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#define NEEDED "the game's scripts need Node.js 18 or later"
#define QUESTION \
    "JSON.stringify([process.execPath, ...process.versions.node.split('.', 2).map(Number)])"
#define ANSWER_NS UINT64_C(60000000000)

enum { OLDEST_MAJOR = 18, ARGUMENT_LIMIT = 16 };

/* A package may bring its own. */
static bool find_beside_fray(char path[PATH_MAX])
{
    char folder[PATH_MAX];
    size_t size = sizeof folder;

    if (uv_exepath(folder, &size) != 0)
        return false;
    while (size && folder[size] != '/' && folder[size] != '\\')
        size--;
    folder[size] = '\0';
    return file_exists(folder, "node.exe") && path_join(path, folder, "node.exe");
}

static bool read_answer(struct node_program *node, struct process *process)
{
    if (process_exchange(process, NULL, 0, uv_hrtime() + ANSWER_NS, NULL) != PROCESS_ANSWERED)
        return false;
    size_t size = 0;
    const char *line = process_line(process, &size);
    json_t *answer = json_loadb(line, size, 0, NULL);
    const char *path = NULL;
    bool is_read = json_unpack(answer, "[sii]", &path, &node->major, &node->minor) == 0;

    if (is_read)
        snprintf(node->path, sizeof node->path, "%s", path);
    json_decref(answer);
    return is_read;
}

bool node_find(struct node_program *node, struct problem *problem)
{
    char name[PATH_MAX];
    size_t size = sizeof name;
    struct process *process = NULL;

    if ((uv_os_getenv("FRAY_NODE", name, &size) != 0 || !size) && !find_beside_fray(name))
        snprintf(name, sizeof name, "node");
    int error = process_start(&process, (const char *[]){ name, "-p", QUESTION, NULL }, NULL);

    if (error)
        return problem_raise(problem, PROBLEM_UNSUPPORTED,
                             NEEDED ", and \"%.200s\" does not start: %s", name,
                             uv_strerror(error));
    bool has_answered = read_answer(node, process);

    process_free(process);
    if (!has_answered)
        return problem_raise(problem, PROBLEM_UNSUPPORTED, NEEDED ", which \"%.200s\" is not",
                             name);
    if (node->major < OLDEST_MAJOR)
        return problem_raise(problem, PROBLEM_UNSUPPORTED, NEEDED ", and \"%.200s\" is version %d",
                             name, node->major);
    return true;
}

/* Node.js's own guard against files and processes, or NULL where it has none. */
static const char *permission_flag(const struct node_program *node)
{
    if (node->major > 23 || (node->major == 22 && node->minor >= 13) ||
        (node->major == 23 && node->minor >= 5))
        return "--permission";
    return node->major >= 20 ? "--experimental-permission" : NULL;
}

struct process *node_start(const struct node_program *node, const char *script, int memory_mb,
                           struct problem *problem)
{
    const char *arguments[ARGUMENT_LIMIT] = { 0 };
    char memory[16];
    char heap[48];
    struct process *process = NULL;

    /* The watchdog, which can name the plugin, should be the first to object. */
    int most_mb = 2 * memory_mb + 1024;

    snprintf(memory, sizeof memory, "%d", most_mb);
    snprintf(heap, sizeof heap, "--max-old-space-size=%d", 2 * memory_mb);
    size_t count = platform_contain_command(arguments, memory);

    arguments[count++] = node->path;
    /* That guard also shuts out the debugger, by which the watchdog finds a plugin's line. */
    if (!platform_can_hide_files() && permission_flag(node)) {
        arguments[count++] = permission_flag(node);
        arguments[count++] = "--allow-worker";
    }
    arguments[count++] = heap;
    /* Battles make much short-lived garbage, and V8 would start with little room for it. */
    arguments[count++] = "--min-semi-space-size=16";
    /* An object of the worker's that reached the game would otherwise give it `Function`. */
    arguments[count++] = "--disallow-code-generation-from-strings";
    arguments[count++] = "-e";
    arguments[count] = script;
    int error =
        process_start(&process, arguments, (const char *[]){ "TZ=UTC", "OPENSSL_CONF=", NULL });

    if (error) {
        problem_raise(problem, PROBLEM_BUSY, "a worker could not start: %s", uv_strerror(error));
        return NULL;
    }
    /* It runs nothing of the game's until it is sent that. */
    if (process_limit(process, most_mb))
        return process;
    problem_raise(problem, PROBLEM_BUSY, "a worker could not be put in a job object");
    process_free(process);
    return NULL;
}
