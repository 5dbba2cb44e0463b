#include "proto/rpgmaker/save/unpack.h"

#include <stdlib.h>
#include <utf8proc.h>

#define ZLIB_CONST
#include <zlib.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { ZLIB_FIRST_BYTE = 0x78, CHUNK = 1 << 16 };

static enum rm_unpacked inflate_all(const char *bytes, size_t size, struct writer *text)
{
    z_stream stream = { .next_in = (const Bytef *)bytes, .avail_in = (uInt)size };
    int status = inflateInit(&stream);

    while (status == Z_OK && text->size <= RM_SAVE_SIZE_LIMIT) {
        stream.next_out = (Bytef *)writer_reserve(text, CHUNK);
        stream.avail_out = CHUNK;
        status = inflate(&stream, Z_NO_FLUSH);
        text->size += CHUNK - stream.avail_out;
    }
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return RM_UNPACKED;
    if (status == Z_OK)
        return RM_TOO_LARGE;
    return status == Z_BUF_ERROR ? RM_CUT_SHORT : RM_DAMAGED;
}

/* MZ holds the stream in a string, a byte to a character, and writes that in UTF-8. */
static enum rm_unpacked unpack_zlib(const char *utf8, size_t size, struct writer *text)
{
    char *bytes = memory_new(size, 1);
    size_t count = 0;

    for (size_t at = 0; at < size;) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)utf8 + at,
                                                   (utf8proc_ssize_t)(size - at), &point);

        if (length < 0)
            break;
        bytes[count++] = (char)point;
        at += (size_t)length;
    }
    enum rm_unpacked status = inflate_all(bytes, count, text);

    free(bytes);
    return status;
}

static enum rm_unpacked unpack(const char *bytes, size_t size, struct writer *text)
{
    size_t mark = strlen(BYTE_ORDER_MARK);

    if (size > RM_SAVE_SIZE_LIMIT)
        return RM_TOO_LARGE;
    if (size >= mark && !memcmp(bytes, BYTE_ORDER_MARK, mark)) {
        bytes += mark;
        size -= mark;
    }
    /* No JSON object or list begins with that byte in lz-string. */
    return (size && *bytes == ZLIB_FIRST_BYTE ? unpack_zlib : rm_unpack_lz_string)(bytes, size,
                                                                                   text);
}

json_t *rm_unpack_save(const char *bytes, size_t size, const char *name, struct problem *problem)
{
    static const char *const causes[] = {
        [RM_DAMAGED] = "this is not a save of RPG Maker MV or MZ, or it is damaged, or a plugin "
                       "has encrypted it",
        [RM_CUT_SHORT] = "the save is damaged: it ends too early",
        [RM_TOO_LARGE] = "the save holds over 32 MiB",
    };
    struct writer text = { 0 };
    enum rm_unpacked status = unpack(bytes, size, &text);
    json_t *json = status ? NULL : json_string(writer_text(&text));

    free(text.bytes);
    if (!json)
        problem_raise_at(problem, status == RM_TOO_LARGE ? PROBLEM_TOO_LARGE : PROBLEM_MALFORMED,
                         name, "",
                         size ? causes[status ? status : RM_DAMAGED] : "the save is empty");
    return json;
}
