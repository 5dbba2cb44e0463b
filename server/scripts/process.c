#include "server/scripts/process.h"

#include "proto/writer.h"
#include "server/platform/job.h"

#include <signal.h>
#include <stdlib.h>
#include <uv.h>

enum { READ_SIZE = 64 << 10, POLL_MS = 20 };

struct process {
    uv_loop_t loop;
    uv_process_t child;
    void *job;
    uv_pipe_t input, output;
    uv_timer_t poll; /* Only wakes the loop, so that the caller's flag and deadline are seen. */
    uv_write_t write;
    bool is_running, is_writing, has_ended;
    struct writer received;
    size_t line_size; /* Of the first line received, with its newline; 0 until that has come. */
};

static void on_child_exit(uv_process_t *child, int64_t status, int signal)
{
    (void)status;
    (void)signal;
    ((struct process *)child->loop->data)->is_running = false;
}

static void find_line(struct process *process, size_t from)
{
    const struct writer *received = &process->received;
    const char *end =
        from < received->size ? memchr(received->bytes + from, '\n', received->size - from) : NULL;

    if (end && !process->line_size)
        process->line_size = (size_t)(end - received->bytes) + 1;
}

static void make_room(uv_handle_t *output, size_t suggested, uv_buf_t *room)
{
    struct process *process = output->loop->data;

    (void)suggested;
    *room = uv_buf_init(writer_reserve(&process->received, READ_SIZE), READ_SIZE);
}

static void on_read(uv_stream_t *output, ssize_t count, const uv_buf_t *room)
{
    struct process *process = output->loop->data;
    size_t before = process->received.size;

    (void)room;
    process->has_ended |= count < 0;
    process->received.size += count > 0 ? (size_t)count : 0;
    find_line(process, before);
}

static void on_written(uv_write_t *write, int error)
{
    (void)error; /* A child that has gone shows in its output, after its last words. */
    ((struct process *)write->handle->loop->data)->is_writing = false;
}

static void on_poll(uv_timer_t *poll)
{
    uv_stop(poll->loop);
}

static int spawn(struct process *process, const char **arguments, const char **environment)
{
    uv_stdio_container_t streams[] = {
        { UV_CREATE_PIPE | UV_READABLE_PIPE, .data.stream = (uv_stream_t *)&process->input },
        { UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&process->output },
        { .flags = UV_IGNORE },
    };
    /* Detached, it does not get the terminal's Ctrl-C. It ends when its input does. */
    uv_process_options_t options = {
        .exit_cb = on_child_exit,
        .file = arguments[0],
        .args = (char **)arguments,
        .env = (char **)environment,
        .cwd = "/",
        .flags = UV_PROCESS_DETACHED | UV_PROCESS_WINDOWS_HIDE,
        .stdio_count = COUNT_OF(streams),
        .stdio = streams,
    };

    return uv_spawn(&process->loop, &process->child, &options);
}

int process_start(struct process **started, const char **arguments, const char **environment)
{
    struct process *process = memory_new(1, sizeof *process);
    int error = uv_loop_init(&process->loop);

    if (error) {
        free(process);
        return error;
    }
    process->loop.data = process;
    uv_pipe_init(&process->loop, &process->input, 0);
    uv_pipe_init(&process->loop, &process->output, 0);
    uv_timer_init(&process->loop, &process->poll);
    error = spawn(process, arguments, environment);
    process->is_running = !error;
    if (!error)
        error = uv_read_start((uv_stream_t *)&process->output, make_room, on_read);
    if (error) {
        process_free(process);
        return error;
    }
    uv_timer_start(&process->poll, on_poll, POLL_MS, POLL_MS);
    *started = process;
    return 0;
}

bool process_limit(struct process *process, int memory_mb)
{
    return platform_open_job(&process->job, uv_process_get_pid(&process->child), memory_mb);
}

void process_free(struct process *process)
{
    uv_close((uv_handle_t *)&process->input, NULL);
    uv_close((uv_handle_t *)&process->output, NULL);
    uv_close((uv_handle_t *)&process->poll, NULL);
    if (process->is_running)
        uv_process_kill(&process->child, SIGKILL);
    while (process->is_running)
        uv_run(&process->loop, UV_RUN_ONCE);
    uv_close((uv_handle_t *)&process->child, NULL);
    uv_run(&process->loop, UV_RUN_DEFAULT);
    uv_loop_close(&process->loop);
    platform_close_job(process->job);
    free(process->received.bytes);
    free(process);
}

static void drop_line(struct process *process)
{
    struct writer *received = &process->received;

    if (!process->line_size)
        return;
    received->size -= process->line_size;
    memmove(received->bytes, received->bytes + process->line_size, received->size);
    process->line_size = 0;
    find_line(process, 0);
}

enum process_status process_exchange(struct process *process, const char *bytes, size_t size,
                                     uint64_t deadline, const atomic_bool *stop)
{
    uv_buf_t sent = uv_buf_init((char *)bytes, (unsigned)size);

    drop_line(process);
    process->is_writing =
        size && !uv_write(&process->write, (uv_stream_t *)&process->input, &sent, 1, on_written);
    /* libuv touches the bytes only while the loop runs, and process_free() cancels the write. */
    while (process->is_writing || !process->line_size) {
        if (process->has_ended && !process->line_size)
            return PROCESS_ENDED;
        if (process->received.size > PROCESS_LINE_LIMIT)
            return PROCESS_TOO_LONG;
        if (stop && atomic_load(stop))
            return PROCESS_STOPPED;
        if (uv_hrtime() > deadline)
            return PROCESS_LATE;
        uv_run(&process->loop, UV_RUN_ONCE);
    }
    return PROCESS_ANSWERED;
}

const char *process_line(const struct process *process, size_t *size)
{
    *size = process->line_size - 1;
    return process->received.bytes;
}
