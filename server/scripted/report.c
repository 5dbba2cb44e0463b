#include "server/scripted/report.h"

#include "server/scripts/result.h"

static bool says(const json_t *object, const char *key, const char *word)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text && strcmp(text, word) == 0;
}

bool report_accept(json_t *report, const json_t *previous, const struct fray_game *game,
                   struct problem *problem)
{
    int64_t earliest = report_count(previous, "time");
    struct script_result result;

    if (!script_result_read(&result, game, report, problem))
        return false;
    json_object_update_new(report,
                           json_pack("{s:i, s:I, s:I, s:s?}", "turn", result.turn, "time",
                                     (json_int_t)(result.time > earliest ? result.time : earliest),
                                     "draws", (json_int_t)result.draws, "error", result.error));
    script_result_close(&result);
    return true;
}

int64_t report_count(const json_t *report, const char *name)
{
    return json_integer_value(json_object_get(report, name));
}

enum fray_outcome report_outcome(const json_t *report)
{
    enum fray_outcome outcome = FRAY_TIE;

    while (outcome && !says(report, "outcome", outcome_name(outcome)))
        outcome--;
    return outcome;
}

json_t *report_request(const json_t *report)
{
    return json_object_get(json_object_get(report, "state"), "request");
}

bool report_is_running(const json_t *report)
{
    return says(report, "wait", "time");
}

bool report_asks_choice(const json_t *report)
{
    return says(report_request(report), "type", "choice");
}

json_t *report_ended(json_t *report, enum fray_outcome outcome, const char *error)
{
    const char *name = outcome_name(outcome);
    json_t *ended = json_copy(report);

    json_object_update_new(
        ended, json_pack("{s:s, s:s, s:s*, s:[{s:s, s:I, s:s}]}", "wait", "nothing", "outcome",
                         name, "error", error, "events", "type", "end", "time",
                         (json_int_t)report_count(report, "time"), "detail", name));
    return ended;
}

/* Of each combatant, the fields that a state has and that the client wants. */
static void write_side(struct writer *writer, json_t *side, const char *name,
                       const char *const *fields, const struct view *view)
{
    size_t length = strlen(name);

    write_open(writer, '[');
    EACH_JSON_ITEM(index, unit, side) {
        write_open(writer, '{');
        for (const char *const *field = fields; *field; field++) {
            const char *key = strncmp(*field, name, length) == 0 && (*field)[length] == '.'
                                  ? *field + length + 1
                                  : NULL;

            if (key && json_object_get(unit, key) && view_wants(view, name, key))
                write_json(write_key(writer, key), json_object_get(unit, key));
        }
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static void write_notices(struct writer *writer, json_t *report, const struct fray_game *game)
{
    struct script_result result;

    script_result_read(&result, game, report, &(struct problem){ 0 });
    write_open(writer, '[');
    for (size_t i = 0; i < result.notice_count; i++)
        write_notice(writer, game, &result.notices[i]);
    write_close(writer, ']');
    script_result_close(&result);
}

void report_write_state(struct writer *writer, json_t *report, const struct fray_battle *head,
                        const struct view *view)
{
    const struct sheet *sheet = &(struct sheet){ writer, view, NULL };
    const char *const *fields = codec_of(head->game)->state_fields;

    write_status(writer, head, view, json_string_value(json_object_get(report, "error")));
    for (const char *const *name = fields; *name; name++) {
        json_t *value = json_object_get(json_object_get(report, "state"), *name);

        if (!value || (value == report_request(report) && !head->awaited) || !put_key(sheet, *name))
            continue;
        if (json_is_object(json_array_get(value, 0)))
            write_side(writer, value, *name, fields, view);
        else
            write_json(writer, value);
    }
    PUT(sheet, "notices", notices, report, head->game);
}
