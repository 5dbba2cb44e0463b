#include "proto/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

const char *path_join(char path[PATH_MAX], const char *folder, const char *name)
{
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

bool file_exists(const char *folder, const char *name)
{
    char path[PATH_MAX];

    return access(path_join(path, folder, name), F_OK) == 0;
}

/* Reads to the end rather than asking for a size, which a pipe does not have. */
static char *read_stream(FILE *stream, size_t *size)
{
    char *bytes = NULL;
    size_t room = BUFSIZ;

    for (*size = 0;; room *= 2) {
        bytes = memory_resize(bytes, room + 1, 1);
        *size += fread(bytes + *size, 1, room + 1 - *size, stream);
        if (*size <= room || *size > FILE_SIZE_LIMIT)
            return bytes;
    }
}

char *file_read(const char *path, size_t *size, struct problem *problem)
{
    FILE *stream = fopen(path, "rb");

    if (!stream) {
        problem_raise_at(problem, PROBLEM_NOT_FOUND, path, "", strerror(errno));
        return NULL;
    }
    char *bytes = read_stream(stream, size);
    int error = ferror(stream) ? errno : 0;

    fclose(stream);
    if (!error && *size <= FILE_SIZE_LIMIT) {
        bytes[*size] = '\0';
        return bytes;
    }
    free(bytes);
    if (error)
        problem_raise_at(problem, PROBLEM_NOT_FOUND, path, "", strerror(error));
    else
        problem_raise_at(problem, PROBLEM_TOO_LARGE, path, "", "the file is over 128 MiB");
    return NULL;
}

json_t *parse_json(const char *text, size_t size, size_t flags, const char *file,
                   struct problem *problem)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t skipped = size >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    json_error_t error;
    json_t *json = json_loadb(text + skipped, size - skipped, flags, &error);

    if (!json) {
        char detail[sizeof problem->detail];
        bool encoding = json_error_code(&error) == json_error_invalid_utf8;

        snprintf(detail, sizeof detail, "not valid JSON at line %d, column %d: %s%s", error.line,
                 error.column, error.text, encoding ? "; save it as UTF-8" : "");
        problem_raise_at(problem, PROBLEM_MALFORMED, file, "", detail);
    }
    return json;
}

json_t *file_read_json(const char *path, size_t flags, struct problem *problem)
{
    size_t size = 0;
    char *text = file_read(path, &size, problem);
    json_t *json = text ? parse_json(text, size, flags, path, problem) : NULL;

    free(text);
    return json;
}
