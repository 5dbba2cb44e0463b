/* A session's state, as one client may see it and has asked for it. */
#include "server/routes/call.h"

static const char *const common_fields[] = {
    "id",      "seq",      "game",      "backend", "chosen",     "seat", "seed",
    "pace",    "party_id", "battle_id", "status",  "turn",       "time", "draws",
    "outcome", "error",    "notices",   "events",  "last_event", NULL,
};

static void list_names(struct writer *list, const char *const *names)
{
    for (; *names; names++) {
        if (!strchr(*names, '.'))
            write_format(list, "%s%s", list->size ? ", " : "", *names);
    }
}

static bool refuse_field(const struct session_request *request, const struct codec *codec,
                         const char *name, size_t length)
{
    struct writer known = { 0 };

    list_names(&known, codec->state_fields);
    list_names(&known, common_fields);
    problem_raise(request->problem, PROBLEM_UNKNOWN_FIELD,
                  "fields: there is no \"%.*s\"; a state has %s", length < 60 ? (int)length : 60,
                  name, writer_text(&known));
    text_release(&known);
    return false;
}

bool request_check_fields(const struct session_request *request, const struct codec *codec)
{
    for (const char *name = request->fields; name;) {
        size_t length = strcspn(name, ",");

        if (find_word(name, length, common_fields) < 0 &&
            find_word(name, length, codec->state_fields) < 0)
            return refuse_field(request, codec, name, length);
        name = name[length] ? name + length + 1 : NULL;
    }
    return true;
}

static void write_events(struct writer *writer, struct history *history, int viewpoint,
                         int64_t after)
{
    int64_t lost = history_write(writer, history, viewpoint, after);

    if (lost)
        write_int(write_key(writer, "events_lost"), lost);
}

void request_write_members(const struct session_request *request, struct writer *writer,
                           int64_t after)
{
    struct record *record = &request->session->record;
    const struct session_facts *facts = &record->facts;
    int viewpoint = request->viewpoint;
    struct view view = { viewpoint == SPECTATOR ? SEAT_SPECTATOR : viewpoint, request->fields };
    const struct sheet *sheet = &(struct sheet){ writer, &view, NULL };
    const char *chosen = facts->players[viewpoint].chosen;
    bool seed_is_known = record->battle->outcome || (request->owns && !facts->secret);

    PUT(sheet, "id", text, record->id);
    PUT(sheet, "seq", int, facts->players[viewpoint].seq);
    PUT(sheet, "game", text, facts->game);
    PUT(sheet, "backend", text, record->backend->name);
    if (record->battle->game->rules->seat_count > 1 && viewpoint != SPECTATOR)
        PUT(sheet, "seat", int, viewpoint);
    if (seed_is_known)
        PUT(sheet, "seed", int, (int64_t)facts->seed);
    if (!facts->is_party)
        PUT(sheet, "pace", number, facts->pace);
    if (*facts->link)
        PUT(sheet, facts->is_party ? "battle_id" : "party_id", text, facts->link);
    record->backend->view(writer, record->battle, &view);
    if (chosen)
        PUT(sheet, "chosen", verbatim, chosen, strlen(chosen));
    PUT(sheet, "events", events, &record->history, viewpoint, after);
    PUT(sheet, "last_event", int, record->history.counts[viewpoint]);
}

size_t request_write_state(const struct session_request *request, int64_t after)
{
    struct writer *answer = &request->call->exchange.answer;

    write_open(answer, '{');
    size_t start = answer->size - 1;

    request_write_members(request, answer, after);
    write_close(answer, '}');
    return start;
}
