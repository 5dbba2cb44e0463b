#include "server/base/errors.h"

#include "server/platform/platform.h"

#include <stdio.h>

void error_write_members(struct writer *writer, const struct problem *problem)
{
    write_int(write_key(writer, "status"), problem_status(problem));
    write_text(write_key(writer, "code"), problem_code(problem));
    write_text(write_key(writer, "detail"), problem->detail);
    if (*problem->file)
        write_text(write_key(writer, "file"), problem->file);
    if (*problem->pointer)
        write_text(write_key(writer, "pointer"), problem->pointer);
}

void error_hide_folder(struct problem *problem, const char *folder)
{
    size_t length = strnlen(folder, sizeof problem->file - 1);

    if (strncmp(problem->file, folder, length) != 0)
        return;
    const char *rest = problem->file + length + strspn(problem->file + length, "/");

    memmove(problem->file, rest, strlen(rest) + 1);
}

void error_log(const char *during, const struct problem *problem)
{
    struct writer line = { 0 };
    char stamp[sizeof "2000-01-01T00:00:00Z"];
    struct tm now = platform_utc(time(NULL));

    /* A pipe that nobody reads costs lines of the log; it must not stop the server. */
    if (!platform_can_log())
        return;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", &now);
    write_open(&line, '{');
    write_text(write_key(&line, "time"), stamp);
    write_text(write_key(&line, "level"), problem_status(problem) < 500 ? "warning" : "error");
    write_text(write_key(&line, "during"), during);
    error_write_members(&line, problem);
    text_add(&line, "}\n");
    fputs(writer_text(&line), stderr);
    text_release(&line);
}

void error_exit_for_memory(void)
{
    fputs("fray: out of memory\n", stderr);
    _Exit(EXIT_FAILURE);
}
