#include "proto/files.h"

#include "proto/attempt.h"
#include "proto/mending.h"
#include "proto/writer.h"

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

/* Reads to the end rather than asking for a size, which a pipe does not have. Returns an errno. */
static int read_stream(FILE *stream, char **bytes, size_t *size)
{
    *size = 0;
    for (size_t room = BUFSIZ;; room *= 2) {
        char *larger = heap_try_resize(*bytes, room + 1);

        if (!larger)
            return ENOMEM;
        *bytes = larger;
        *size += fread(larger + *size, 1, room + 1 - *size, stream);
        if (*size <= room || *size > FILE_SIZE_LIMIT)
            return ferror(stream) ? errno : 0;
    }
}

char *file_read(const char *path, size_t *size, struct problem *problem)
{
    FILE *stream = fopen(path, "rb");
    char *bytes = NULL;
    int error = stream ? read_stream(stream, &bytes, size) : errno;

    if (stream)
        fclose(stream);
    if (bytes && !error && *size <= FILE_SIZE_LIMIT) {
        bytes[*size] = '\0';
        return bytes;
    }
    free(bytes);
    if (error == ENOMEM)
        attempt_fail(problem);
    else if (error)
        problem_raise_at(problem, PROBLEM_NOT_FOUND, path, "", strerror(error));
    else
        problem_raise_at(problem, PROBLEM_TOO_LARGE, path, "", "the file is over 128 MiB");
    return NULL;
}

static json_t *parse(const char *text, size_t size, size_t flags, const char *file,
                     struct problem *problem)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t skipped = size >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    json_error_t error;
    json_t *json = json_loadb(text + skipped, size - skipped, flags, &error);

    if (!json) {
        struct writer mended = { 0 };

        write_mended_json(&mended, text + skipped, size - skipped);
        json = json_loadb(writer_text(&mended), mended.size, flags, &error);
        heap_free(mended.bytes);
    }
    if (!json) {
        char detail[sizeof problem->detail];
        bool encoding = json_error_code(&error) == json_error_invalid_utf8;

        snprintf(detail, sizeof detail, "not valid JSON at line %d, column %d: %s%s", error.line,
                 error.column, error.text, encoding ? "; save it as UTF-8" : "");
        problem_raise_at(problem, PROBLEM_MALFORMED, file, "", detail);
    }
    return json;
}

struct parsing {
    const char *text;
    size_t size, flags;
    const char *file;
};

static void *make_tree(void *input, struct problem *problem)
{
    const struct parsing *parsing = input;

    return parse(parsing->text, parsing->size, parsing->flags, parsing->file, problem);
}

json_t *parse_json(const char *text, size_t size, size_t flags, const char *file,
                   struct problem *problem)
{
    return attempt(make_tree, &(struct parsing){ text, size, flags, file }, problem);
}

json_t *file_read_json(const char *path, size_t flags, struct problem *problem)
{
    size_t size = 0;
    char *text = file_read(path, &size, problem);
    json_t *json = text ? parse_json(text, size, flags, path, problem) : NULL;

    free(text);
    return json;
}

static void *make_copy(void *json, struct problem *problem)
{
    (void)problem;
    return json_deep_copy(json);
}

json_t *copy_json(json_t *json, struct problem *problem)
{
    return attempt(make_copy, json, problem);
}

static void *make_text(void *json, struct problem *problem)
{
    struct writer text = { 0 };

    (void)problem;
    write_json(&text, json);
    writer_text(&text);
    return text.bytes;
}

char *print_json(json_t *json, struct problem *problem)
{
    return attempt(make_text, json, problem);
}
