/* What-ifs on the tags in a row's note, which plugins read: <Name>, or <Name: value>. */
#include "proto/rpgmaker/tags.h"

#include "proto/writer.h"

#include <stdlib.h>
#include <strings.h>

/* The first tag of that name at or after `text`, in any case, as most plugins take it; or NULL. */
static const char *find_tag(const char *text, const char *name)
{
    size_t length = strlen(name);

    for (; (text = strchr(text, '<')); text++) {
        if (strncasecmp(text + 1, name, length) == 0 && strchr(text, '>') &&
            (text[1 + length] == ':' || text[1 + length] == '>'))
            return text;
    }
    return NULL;
}

/* Plugins match tags by strict patterns, so a number keeps the spaces, sign and % around the old.
 */
static void write_value(struct writer *note, const char *old, const json_t *value)
{
    const char *end = strchr(old, '>');
    const char *start = old + (*old == ':');
    int spaces = (int)strspn(start, " ");

    if (json_is_string(value))
        write_format(note, ":%.*s%s", spaces, start, json_string_value(value));
    else if (json_is_number(value))
        write_format(
            note, start[spaces] == '+' || start[spaces] == '-' ? ":%.*s%+.15g%s" : ":%.*s%.15g%s",
            *old == ':' ? spaces : 1, *old == ':' ? start : " ", json_number_value(value),
            end > old && end[-1] == '%' ? "%" : "");
}

static void write_tag(struct writer *note, const char *name, size_t length, const char *old,
                      const json_t *value)
{
    if (json_is_false(value))
        return;
    write_format(note, "<%.*s", (int)length, name);
    write_value(note, old, value);
    write_format(note, ">");
}

static bool check_edit(const char *name, const struct node *edit)
{
    if (!*name || strpbrk(name, "<>:"))
        return node_fail(edit, PROBLEM_INVALID, "name the tag alone, without <, > or a colon");
    if (json_is_array(edit->json) || json_is_object(edit->json))
        return node_fail(edit, PROBLEM_WRONG_TYPE,
                         "a tag takes a number or text, or true to add it and false to remove it");
    return !json_is_string(edit->json) || !strchr(json_string_value(edit->json), '>') ||
           node_fail(edit, PROBLEM_INVALID, "a tag's value cannot hold a >; set the whole note");
}

json_t *rm_set_tag(const char *old_note, const char *name, const struct node *edit)
{
    size_t length = strlen(name);
    const char *rest = old_note;
    struct writer note = { 0 };

    if (!check_edit(name, edit))
        return NULL;
    for (const char *tag = NULL; (tag = find_tag(rest, name)); rest = strchr(tag, '>') + 1) {
        write_raw(&note, rest, (size_t)(tag - rest));
        write_tag(&note, tag + 1, length, tag + 1 + length, edit->json);
    }
    write_format(&note, "%s", rest);
    if (rest == old_note && !json_is_false(edit->json)) {
        write_format(&note, "%s", *old_note ? "\n" : "");
        write_tag(&note, name, length, ">", edit->json);
    }
    json_t *text = json_string(writer_text(&note));

    free(note.bytes);
    return text;
}
