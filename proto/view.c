#include "proto/view.h"

#include "proto/append.h"
#include "proto/codec.h"

#include <stdio.h>

/* For members that hold only numbers and the names of types or tables. */
enum { MEMBERS_SIZE = 256 };

/* What follows `word` in a list of fields, if the list starts with it as a whole word. */
static const char *after(const char *list, const char *word)
{
    while (*word && *list == *word) {
        list++;
        word++;
    }
    return !*word && (!*list || *list == ',' || *list == '.') ? list : NULL;
}

bool view_lists(const char *fields, const char *group, const char *name)
{
    for (const char *at = fields;; at++) {
        const char *rest = after(at, group ? group : name);

        if (rest && (!group || *rest != '.' || after(rest + 1, name)))
            return true;
        at = strchr(at, ',');
        if (!at)
            return false;
    }
}

void write_row(struct writer *writer, const struct fray_game *game, struct row row)
{
    if (game->tables[row.table].keyed)
        write_text(writer, game_name(game, row));
    else
        write_int(writer, row.id);
}

static void write_row_members(struct writer *writer, const struct fray_game *game, struct row row)
{
    if (row.table == TABLE_NONE)
        return;
    char *at = append_text(write_place(writer, MEMBERS_SIZE), "\"table\":\"");

    write_until(writer, append_text(append_word(at, game->tables[row.table].label), "\",\"id\":"));
    write_row(writer, game, row);
}

static char *append_who(char *at, struct who who)
{
    at = who.side == SIDE_PARTY ? append_text(at, "{\"party\":") : append_text(at, "{\"troop\":");
    return append_text(append_int(at, who.index), "}");
}

void write_event(struct writer *writer, const struct fray_game *game, const struct event *event)
{
    const struct event_kind *kind = event_kind(game->rules, event->type);
    char *at =
        append_word(append_text(write_place(writer, MEMBERS_SIZE), "{\"type\":\""), kind->name);

    at = append_int(append_text(at, "\",\"time\":"), event->time);
    if (event->source.side != SIDE_NONE)
        at = append_who(append_text(at, ",\"source\":"), event->source);
    if (event->target.side != SIDE_NONE)
        at = append_who(append_text(at, ",\"target\":"), event->target);
    write_until(writer, at);
    write_row_members(writer, game, event->row);
    if (kind->amount)
        write_number(write_key(writer, kind->amount), event->amount);
    if (event->detail)
        write_text(write_key(writer, "detail"), event->detail);
    write_close(writer, '}');
}

void write_notice(struct writer *writer, const struct fray_game *game, const struct notice *notice)
{
    static const char *const levels[] = { "info", "unmodelled", "mistake" };

    write_open(writer, '{');
    write_text(write_key(writer, "code"), notice->code);
    write_text(write_key(writer, "level"), levels[notice->level]);
    write_row_members(writer, game, notice->row);
    if (notice->row.table != TABLE_NONE)
        write_text(write_key(writer, "name"), game_name(game, notice->row));
    write_text(write_key(writer, "message"), notice->message);
    write_close(writer, '}');
}

static void write_notices(struct writer *writer, const struct fray_battle *battle)
{
    static const struct notice more = {
        .code = "more_notices",
        .level = NOTICE_UNMODELLED,
        .message = "the battle met more than it can list; fray check lists everything",
    };
    const struct fray_game *game = battle->game;

    write_open(writer, '[');
    for (uint32_t i = 0; i < game->notice_count; i++) {
        if (game->notices[i].everywhere)
            write_notice(writer, game, &game->notices[i]);
    }
    for (int i = 0; i < battle->notice_count; i++)
        write_notice(writer, game, &game->notices[battle->notices[i]]);
    if (battle->more_notices)
        write_notice(writer, game, &more);
    write_close(writer, ']');
}

const char *cause_text(const struct fray_game *game, const char *cause, struct row row,
                       char text[FAULT_TEXT_SIZE])
{
    const char *label = game->tables[row.table].label;
    const char *name = game_name(game, row);

    if (row.table == TABLE_NONE)
        snprintf(text, FAULT_TEXT_SIZE, "%s", cause);
    else if (name && strlen(name) < FAULT_TEXT_SIZE / 2)
        snprintf(text, FAULT_TEXT_SIZE, "%s (%s %d, \"%s\")", cause, label, row.id, name);
    else
        snprintf(text, FAULT_TEXT_SIZE, "%s (%s %d)", cause, label, row.id);
    return text;
}

const char *fault_text(const struct fray_battle *battle, char text[FAULT_TEXT_SIZE])
{
    const struct fray_game *game = battle->game;

    return cause_text(game, game->rules->faults[battle->fault], battle->fault_row, text);
}

static const char *status_name(const struct fray_battle *battle, int seat)
{
    if (battle->outcome)
        return "ended";
    return (seat < 0 ? battle->awaited : battle->awaited >> seat & 1) ? "awaiting" : "running";
}

void write_status(struct writer *writer, const struct fray_battle *battle, const struct view *view,
                  const char *error)
{
    const struct sheet *sheet = &(struct sheet){ writer, view, NULL };

    PUT(sheet, "status", text, status_name(battle, view->seat));
    PUT(sheet, "turn", int, battle->turn);
    PUT(sheet, "time", int, battle->time);
    PUT(sheet, "draws", int, (int64_t)battle->rng.draws);
    if (battle->outcome)
        PUT(sheet, "outcome", text, outcome_name(battle->outcome));
    if (battle->outcome == FRAY_ERROR)
        PUT(sheet, "error", text, error);
}

void write_state(struct writer *writer, const struct fray_battle *battle, const struct view *view)
{
    const struct sheet *sheet = &(struct sheet){ writer, view, NULL };
    char error[FAULT_TEXT_SIZE];

    write_status(writer, battle, view,
                 battle->outcome == FRAY_ERROR ? fault_text(battle, error) : NULL);
    codec_of(battle->game)->write_state(writer, battle, view);
    PUT(sheet, "notices", notices, battle);
}
