#include "server/cli/console.h"

#include "proto/report/report.h"
#include "server/cli/flags.h"
#include "server/cli/output.h"
#include "server/platform/platform.h"
#include "server/web/assets.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

enum { BAR_WIDTH = 20, MINUTE = 60, REDRAW_NANOSECONDS = 200000000 };

#define CLEAR_LINE "\r\033[K"

/* A signal handler has no other way to find it. */
static struct study *_Atomic running;

struct progress_bar {
    const struct study *study;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t finish;
    bool finished;
};

static bool is_on_terminal(void)
{
    return uv_guess_handle(fileno(stderr)) == UV_TTY;
}

void console_note(const char *text)
{
    if (is_on_terminal())
        fprintf(stderr, CLEAR_LINE "%s", text);
}

static void draw_progress(struct study_progress progress)
{
    char bar[BAR_WIDTH + 1] = "";
    char left[32] = "";

    memset(bar, '#', (size_t)(progress.share * BAR_WIDTH));
    if (progress.seconds_left > 2 * MINUTE)
        snprintf(left, sizeof left, "%d min left, ", (progress.seconds_left + MINUTE / 2) / MINUTE);
    else if (progress.seconds_left)
        snprintf(left, sizeof left, "%d s left, ", progress.seconds_left);
    fprintf(stderr, CLEAR_LINE "[%-*s] %3.0f%%  %s%" PRId64 " played; Ctrl-C stops", BAR_WIDTH, bar,
            progress.share * 100, left, progress.battles);
}

static void show_progress(void *argument)
{
    struct progress_bar *bar = argument;

    uv_mutex_lock(&bar->lock);
    while (!bar->finished) {
        if (uv_cond_timedwait(&bar->finish, &bar->lock, REDRAW_NANOSECONDS) == UV_ETIMEDOUT)
            draw_progress(study_progress(bar->study));
    }
    uv_mutex_unlock(&bar->lock);
    fputs(CLEAR_LINE, stderr);
}

static void interrupt(int number)
{
    struct study *study = running;

    (void)number;
    if (study)
        study_cancel(study);
}

struct run_options console_run_options(const struct arguments *args)
{
    int threads = option_count(args, "--threads");

    return (struct run_options){ .threads = threads ? threads : (int)uv_available_parallelism(),
                                 .folder = option_text(args, "--game") };
}

/* The handler stays, since `timeout` and others send the signal twice. A study stops at once. */
json_t *console_run(struct arguments *args, struct study *study)
{
    struct run_options options = console_run_options(args);
    struct progress_bar bar = { .study = study };

    running = study;
    platform_on_interrupt(interrupt);
    uv_mutex_init(&bar.lock);
    uv_cond_init(&bar.finish);
    bool shown = is_on_terminal() && uv_thread_create(&bar.thread, show_progress, &bar) == 0;
    json_t *result = run_on_threads(study, &options, &args->problem);

    running = NULL;
    uv_mutex_lock(&bar.lock);
    bar.finished = true;
    uv_cond_signal(&bar.finish);
    uv_mutex_unlock(&bar.lock);
    if (shown)
        uv_thread_join(&bar.thread);
    uv_cond_destroy(&bar.finish);
    uv_mutex_destroy(&bar.lock);
    return result;
}

static void report_json(struct writer *out, json_t *result)
{
    char *text = json_dumps(result, JSON_INDENT(2) | JSON_REAL_PRECISION(DBL_DIG));

    write_format(out, "%s\n", text);
    free(text);
}

/* A page is passed on to people who did not see the command, so it alone shows that. */
static struct writer render(const struct arguments *args, enum format format, json_t *result)
{
    static void (*const renderers[FORMAT_COUNT])(struct writer *, json_t *) = {
        report_text,
        report_json,
        report_csv,
        report_with_charts,
    };
    struct writer out = { 0 };

    if (format == FORMAT_HTML)
        json_object_set(result, "command", args->line);
    renderers[format](&out, result);
    json_object_del(result, "command");
    return out;
}

static bool print_report(const struct arguments *args, json_t *result)
{
    struct writer out = render(args, args->format, result);
    bool written = fwrite(out.bytes, 1, out.size, stdout) == out.size && fflush(stdout) == 0;

    free(out.bytes);
    return written;
}

static void fail_to_write(struct arguments *args, const char *path)
{
    problem_raise_at(&args->problem, PROBLEM_STORAGE, path, "", strerror(errno));
}

static void save_reports(struct arguments *args, json_t *result)
{
    for (enum format format = FORMAT_TEXT; format < FORMAT_COUNT; format++) {
        if (!args->report_files[format])
            continue;
        struct writer out = render(args, format, result);

        output_save(args->report_files[format], &out, &args->problem);
        free(out.bytes);
    }
}

bool console_can_save(struct arguments *args)
{
    for (enum format format = FORMAT_TEXT; format < FORMAT_COUNT; format++) {
        const char *path = args->report_files[format];
        FILE *file = path ? fopen(path, "ab") : NULL;

        if (path && (!file || fclose(file) != 0))
            fail_to_write(args, path);
    }
    return !args->problem.kind;
}

/* A table of figures has no place for what bears on them. */
static void warn_beside_csv(json_t *result)
{
    if (json_is_true(json_object_get(result, "interrupted")))
        fprintf(stderr, "Interrupted: this is the result so far.\n");
    if (json_object_get(result, "study")) {
        struct writer text = { 0 };

        report_findings(&text, result);
        fputs(writer_text(&text), stderr);
        free(text.bytes);
    }
}

int console_show(struct arguments *args, json_t *result)
{
    if (!result)
        return EXIT_FAILURE;
    bool interrupted = json_is_true(json_object_get(result, "interrupted"));

    save_reports(args, result);
    if (!print_report(args, result))
        fail_to_write(args, "standard output");
    if (args->format == FORMAT_CSV)
        warn_beside_csv(result);
    json_decref(result);
    return interrupted ? EXIT_INTERRUPTED : EXIT_SUCCESS;
}
