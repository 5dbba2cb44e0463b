/* Reports for a spreadsheet: one table with plain numbers, whose titles are fields of the JSON. */
#include "proto/letters.h"
#include "proto/report/report.h"
#include "proto/report/sections.h"

#include <stdlib.h>

/* Control codes count too, as they become spaces. */
static const char *skip_spaces(const char *text)
{
    for (const char *next = text; !strchr("\t\r\n", *text) && letter_take(&next).code == ' ';)
        text = next;
    return text;
}

/* A spreadsheet would run text that starts like a formula, so such text gets an apostrophe. */
void csv_text(struct writer *out, const char *text)
{
    const char *start = skip_spaces(text);
    bool formula = *start && strchr("=+-@\t\r\n", *start);
    bool quoted = formula || strpbrk(text, "\",;\t\r\n");

    write_format(out, "%s%s", quoted ? "\"" : "", formula ? "'" : "");
    while (*text) {
        bool is_layout = strchr("\t\r\n", *text);
        struct letter letter = letter_take(&text);

        write_raw(out, is_layout ? text - 1 : letter.bytes, letter.size);
        if (letter.code == '"')
            write_raw(out, "\"", 1);
    }
    write_format(out, "%s,", quoted ? "\"" : "");
}

void csv_value(struct writer *out, json_t *value)
{
    struct writer text = { 0 };

    if (json_is_integer(value)) {
        write_format(out, "%" JSON_INTEGER_FORMAT ",", json_integer_value(value));
    } else if (json_is_real(value)) {
        write_format(out, "%.10g,", json_real_value(value));
    } else if (!value || json_is_null(value) || json_is_string(value)) {
        csv_text(out, text_at(value, ""));
    } else {
        write_json(&text, value);
        csv_text(out, writer_text(&text));
        free(text.bytes);
    }
}

/* Each field was followed by a comma. */
void csv_end(struct writer *out)
{
    out->size--;
    write_raw(out, "\r\n", 2);
}

void csv_titles(struct writer *out, const char *const *paths)
{
    for (; *paths; paths++)
        csv_text(out, *paths);
    csv_end(out);
}

void csv_fields(struct writer *out, json_t *row, const char *const *paths)
{
    for (; *paths; paths++)
        csv_value(out, value_at(row, *paths));
}

void report_csv(struct writer *out, json_t *result)
{
    const struct report *report = report_of(result);

    if (report->put) {
        report->put(out, result);
        return;
    }
    csv_titles(out, report->paths);
    EACH_JSON_ITEM(i, row, value_at(result, report->list)) {
        csv_fields(out, row, report->paths);
        csv_end(out);
    }
}
