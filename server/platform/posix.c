#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for SCHED_BATCH. */
#include "server/platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#ifdef __APPLE__
#include <pthread/qos.h>
#define OPENER "open"
#define STATE_FOLDER "Library/Application Support"
#define CACHE_FOLDER "Library/Caches"
#define MOST_FILES OPEN_MAX /* It reports no hard limit, but refuses more than this. */
#else
#define OPENER "xdg-open"
#define STATE_FOLDER ".local/state"
#define CACHE_FOLDER ".cache"
#define MOST_FILES RLIM_INFINITY
#endif

enum { LOW_NICENESS = 2 };

/*
 * The next file that is opened must not take the place of a closed standard stream. The stand-ins
 * are opened for reading, so that output to one still fails.
 */
char **platform_start(int *argc, char **argv) /* NOLINT(readability-non-const-parameter) */
{
    int file = 0;

    (void)argc;
    do
        file = open("/dev/null", O_RDONLY);
    while (file >= 0 && file <= STDERR_FILENO);
    if (file >= 0)
        close(file);
    return argv;
}

bool platform_has_own_window(void)
{
    return false;
}

void platform_set_priority(enum priority priority)
{
    if (priority != PRIORITY_LOW)
        return;
#if defined __APPLE__
    pthread_set_qos_class_self_np(QOS_CLASS_USER_INITIATED, -LOW_NICENESS);
#elif defined __linux__
    /* Only on Linux do these hold for one thread. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + LOW_NICENESS);
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){ 0 });
#endif
}

uint64_t platform_raise_file_limit(void)
{
    struct rlimit files = { 0 };

    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return 0;
    struct rlimit raised = { files.rlim_max < MOST_FILES ? files.rlim_max : MOST_FILES,
                             files.rlim_max };

    if (raised.rlim_cur > files.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        return raised.rlim_cur;
    return files.rlim_cur;
}

void platform_survive_failed_writes(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void platform_on_interrupt(void (*handler)(int number))
{
    sigaction(SIGINT, &(struct sigaction){ .sa_handler = handler, .sa_flags = SA_RESTART }, NULL);
}

int platform_real_path(char real[PATH_MAX], const char *path)
{
    return realpath(path, real) ? 0 : uv_translate_sys_error(errno);
}

int platform_create_private_file(const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

    if (file >= 0)
        close(file);
    return file >= 0 || errno == EEXIST ? 0 : errno;
}

/* By the XDG Base Directory Specification. */
bool platform_user_folder(char folder[PATH_MAX], enum user_folder kind)
{
    const char *chosen = getenv(kind == USER_STATE ? "XDG_STATE_HOME" : "XDG_CACHE_HOME");
    const char *usual = kind == USER_STATE ? STATE_FOLDER : CACHE_FOLDER;
    char home[PATH_MAX];

    if (chosen && *chosen == '/')
        return snprintf(folder, PATH_MAX, "%s/fray", chosen) < PATH_MAX;
    return uv_os_homedir(home, &(size_t){ sizeof home }) == 0 &&
           snprintf(folder, PATH_MAX, "%s/%s/fray", home, usual) < PATH_MAX;
}

bool platform_drive(int index, char folder[PATH_MAX])
{
    snprintf(folder, PATH_MAX, "/");
    return index == 0;
}

/* Detached, the browser outlives a Ctrl-C that is meant for fray. */
bool platform_open_browser(const char *url)
{
    char *chosen = getenv("BROWSER");
    char *arguments[] = { chosen && *chosen ? chosen : OPENER, (char *)url, NULL };
    uv_process_options_t options = { .file = arguments[0],
                                     .args = arguments,
                                     .flags = UV_PROCESS_DETACHED };
    uv_process_t process;
    uv_loop_t loop;

    if (uv_loop_init(&loop) != 0)
        return false;
    int error = uv_spawn(&loop, &process, &options);

    uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return !error;
}

bool platform_can_log(void)
{
    return poll(&(struct pollfd){ .fd = STDERR_FILENO, .events = POLLOUT }, 1, 0) == 1;
}

struct tm platform_utc(time_t moment)
{
    return *gmtime_r(&moment, &(struct tm){ 0 });
}
