#include "proto/study/narrator.h"

#include "core/units.h"
#include "proto/study/sums.h"
#include "proto/writer.h"

#include <stdlib.h>

enum { LETTERS = 26 };

static void tell_row(struct writer *text, const struct fray_game *game, struct row row)
{
    const char *name = game_name(game, row);

    if (name && *name)
        write_format(text, "%s", name);
    else if (row.table != TABLE_NONE)
        write_format(text, "%s %d", game->tables[row.table].label, row.id);
}

/* Units of one kind are told apart by a letter, and the two sides of a mirror match by side. */
static void tell_unit(struct writer *text, const struct fray_battle *battle, struct who who)
{
    const char *name = game_name(battle->game, unit_row(who));
    bool twin = false;
    bool mirrored = false;
    struct unit other;

    if (who.side == SIDE_NONE)
        return;
    for (enum side side = SIDE_PARTY; side <= SIDE_TROOP; side++) {
        for (int place = 0; unit_at(battle, side, place, &other); place++) {
            const char *other_name = game_name(battle->game, unit_row(other.who));

            if (!name || !other_name || strcmp(name, other_name) != 0)
                continue;
            mirrored |= other.who.side != who.side;
            twin |= other.who.side == who.side && other.who.index != who.index;
        }
    }
    if (mirrored && who.side == SIDE_TROOP)
        write_format(text, "Enemy ");
    tell_row(text, battle->game, unit_row(who));
    if (twin)
        write_format(text, " %c", 'A' + abs(who.index % LETTERS));
}

static bool take_word(const char **sentence, const char *word)
{
    if (strncmp(*sentence, word, strlen(word)) != 0)
        return false;
    *sentence += strlen(word);
    return true;
}

static void tell_sentence(struct writer *text, const struct fray_battle *battle,
                          const struct event *event, const char *sentence)
{
    bool untold = event->detail && !strstr(sentence, "{detail}");
    struct unit target;

    while (*sentence) {
        if (take_word(&sentence, "{source}"))
            tell_unit(text, battle, event->source);
        else if (take_word(&sentence, "{target}"))
            tell_unit(text, battle, event->target);
        else if (take_word(&sentence, "{row}"))
            tell_row(text, battle->game, event->row);
        else if (take_word(&sentence, "{amount}"))
            write_format(text, "%.10g", event->amount);
        else if (take_word(&sentence, "{detail}"))
            write_format(text, "%s", event->detail ? event->detail : "");
        else
            write_raw(text, sentence++, 1);
    }
    if (untold)
        write_format(text, ", %s", event->detail);
    if ((event->type == EVENT_HIT || event->type == EVENT_HEAL) &&
        unit_find(battle, event->target, &target))
        write_format(text, " (%.0f/%.0f HP)", target.hp, target.max_hp);
}

/* True, with its line taken back, if the target lost another state just before it got this one. */
static bool replaces_state(struct narrator *narrator, const struct event *event)
{
    const struct event *last = &narrator->last;

    if (event->type != EVENT_STATE || last->type != EVENT_STATE_END || last->time != event->time ||
        last->target.side != event->target.side || last->target.index != event->target.index)
        return false;
    json_array_remove(narrator->log, json_array_size(narrator->log) - 1);
    return true;
}

static void take_event(struct sink *sink, const struct fray_battle *battle,
                       const struct event *event)
{
    struct narrator *narrator = (struct narrator *)sink;
    const struct event_kind *kind = event_kind(battle->game->rules, event->type);
    struct writer text = { 0 };

    narrator->cut = json_array_size(narrator->log) == NARRATOR_LINE_LIMIT;
    if (!kind->sentence || narrator->cut)
        return;
    if (replaces_state(narrator, event)) {
        tell_sentence(&text, battle, &narrator->last, "{target} goes from {row} to ");
        tell_row(&text, battle->game, event->row);
    } else if (event->type == EVENT_ACTION && event->source.side == SIDE_NONE) {
        tell_sentence(&text, battle, event, "{row} is used");
    } else {
        tell_sentence(&text, battle, event, kind->sentence);
    }
    json_array_append_new(narrator->log,
                          json_pack("{s:I, s:i, s:s, s:s}", "time", (json_int_t)event->time, "turn",
                                    battle->turn, "type", kind->name, "text", writer_text(&text)));
    narrator->last = *event;
    narrator->last.detail = NULL;
    free(text.bytes);
}

void narrator_open(struct narrator *narrator)
{
    *narrator = (struct narrator){ .sink.take = take_event, .log = json_array() };
}

static json_t *list_units(const struct fray_battle *battle)
{
    json_t *units = json_array();
    struct writer name = { 0 };
    struct unit unit;

    for (enum side side = SIDE_PARTY; side <= SIDE_TROOP; side++) {
        for (int place = 0; unit_at(battle, side, place, &unit); place++) {
            name.size = 0;
            tell_unit(&name, battle, unit.who);
            json_array_append_new(units, json_pack("{s:s, s:s, s:o?, s:o?, s:o?, s:o?}", "side",
                                                   side_name(side), "name", writer_text(&name),
                                                   "hp", json_real(unit.hp), "max_hp",
                                                   json_real(unit.max_hp), "mp", json_real(unit.mp),
                                                   "max_mp", json_real(unit.max_mp)));
        }
    }
    free(name.bytes);
    return units;
}

void narrator_finish(struct narrator *narrator, const struct fray_battle *battle, json_t *result,
                     json_t *sums)
{
    struct tally tally;

    json_object_update_new(result,
                           json_pack("{s:s, s:i, s:I, s:o, s:o, s:b}", "outcome",
                                     outcome_name(battle->outcome), "turn", battle->turn, "draws",
                                     (json_int_t)battle->rng.draws, "units", list_units(battle),
                                     "log", narrator->log, "log_cut", narrator->cut));
    narrator->log = NULL;
    tally_open(&tally, battle->game);
    tally_battle(&tally, battle, 0);
    sums_add_findings(sums, &tally);
    tally_close(&tally);
}
