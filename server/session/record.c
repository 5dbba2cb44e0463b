#include "server/session/record.h"

#include "proto/attempt.h"
#include "proto/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

static const struct field rng_fields[] = { ARRAY_FIELD(struct rng, words), END_OF_FIELDS };

static const struct field player_fields[] = {
    STRUCT_FIELD(struct player_facts, generator, rng_fields),
    FIELD(struct player_facts, seq),
    FIELD(struct player_facts, told),
    FIELD(struct player_facts, digest),
    FIELD(struct player_facts, status),
    FIELD(struct player_facts, told_before),
    FIELD(struct player_facts, logged),
    END_OF_FIELDS,
};

static const struct field fact_fields[] = {
    FIELD(struct session_facts, is_party), FIELD(struct session_facts, secret),
    FIELD(struct session_facts, seed),     FIELD(struct session_facts, pace),
    FIELD(struct session_facts, ended),    FIELD(struct session_facts, touched),
    FIELD(struct session_facts, uploaded), END_OF_FIELDS,
};

static const struct field history_fields[] = { ARRAY_FIELD(struct history, counts), END_OF_FIELDS };

static char *copy_text(const char *text)
{
    return text ? memory_copy(text, strlen(text) + 1) : NULL;
}

void facts_copy(struct session_facts *copy, const struct session_facts *facts)
{
    *copy = *facts;
    for (int i = 0; i < VIEWPOINTS; i++) {
        copy->players[i].answer = copy_text(facts->players[i].answer);
        copy->players[i].chosen = copy_text(facts->players[i].chosen);
    }
}

void record_release(struct record *record)
{
    for (int i = 0; i < VIEWPOINTS; i++) {
        free(record->facts.players[i].answer);
        free(record->facts.players[i].chosen);
    }
    if (record->battle)
        record->backend->release(record->battle);
    version_release(record->version);
    history_close(&record->history);
    text_release(&record->log);
}

static void write_unless_empty(struct writer *writer, const char *key, const char *text)
{
    if (text && *text)
        write_text(write_key(writer, key), text);
}

static void write_facts(struct writer *writer, const struct record *record)
{
    const struct session_facts *facts = &record->facts;

    write_open(writer, '{');
    write_unless_empty(writer, "game", facts->game);
    if (record->backend != &native_backend)
        write_text(write_key(writer, "backend"), record->backend->name);
    if (record->version->edits)
        write_json(write_key(writer, "edits"), record->version->edits);
    write_unless_empty(writer, "link", facts->link);
    snapshot_write(writer, fact_fields, facts);
    snapshot_write(writer, history_fields, &record->history);
    write_open(write_key(writer, "players"), '[');
    for (int i = 0; i < VIEWPOINTS; i++) {
        write_open(writer, '{');
        write_unless_empty(writer, "token", facts->players[i].token);
        write_unless_empty(writer, "chosen", facts->players[i].chosen);
        write_unless_empty(writer, "answer", facts->players[i].answer);
        snapshot_write(writer, player_fields, &facts->players[i]);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    write_close(writer, '}');
}

static void read_string(const struct node *object, const char *key, char *string, size_t size)
{
    snprintf(string, size, "%s", read_text_or(MEMBER(object, key), ""));
}

static bool is_count(int64_t number)
{
    return number >= 0 && (uint64_t)number <= RNG_MAX_SEED;
}

static bool are_sound(const struct record *record)
{
    const struct session_facts *facts = &record->facts;
    bool sound = facts->pace >= 0 && facts->pace <= SLOWEST_PACE && is_count(facts->ended) &&
                 strcmp(facts->link, record->id) != 0 &&
                 facts->is_party == record->battle->is_party &&
                 (!facts->ended || record->battle->outcome);

    for (int i = 0; i < VIEWPOINTS; i++) {
        const struct player_facts *player = &facts->players[i];

        sound &= is_count(player->seq) && is_count(record->history.counts[i]) &&
                 (!player->status || player->status == 200 || player->status == 202);
    }
    return sound;
}

static void read_facts(struct record *record, json_t *json, struct problem *problem)
{
    struct session_facts *facts = &record->facts;
    struct node root = node_root(json, NULL, problem);
    struct node players = node_member(&root, "players");

    read_string(&root, "game", facts->game, sizeof facts->game);
    read_string(&root, "link", facts->link, sizeof facts->link);
    snapshot_read(&root, fact_fields, facts);
    snapshot_read(&root, history_fields, &record->history);
    for (size_t i = 0, count = read_length(&players, VIEWPOINTS); i < count; i++) {
        struct node player = node_item(&players, i);

        read_string(&player, "token", facts->players[i].token, TOKEN_SIZE);
        facts->players[i].chosen = copy_text(read_text_or(MEMBER(&player, "chosen"), NULL));
        facts->players[i].answer = copy_text(read_text_or(MEMBER(&player, "answer"), NULL));
        snapshot_read(&player, player_fields, &facts->players[i]);
    }
}

static void write_session(const struct record *record, struct database *database)
{
    struct sql_value ended = record->facts.ended ? SQL_INT(record->facts.ended) : SQL_NULL;
    const char *hash = version_stored(record->version)->hash;
    struct writer facts = { 0 };
    struct writer snapshot = { 0 };

    write_facts(&facts, record);
    writer_reserve(&snapshot, record->battle->size);
    record->backend->save(&snapshot, record->battle);
    sql_run(database,
            record->is_new ? "INSERT INTO sessions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
                           : "UPDATE sessions SET running = ?4, ended = ?5, facts = ?6, "
                             "snapshot = ?7 WHERE number = ?1",
            SQL_VALUES(SQL_INT(record->number), SQL_TEXT(record->id), SQL_TEXT(hash),
                       SQL_INT(record->running), ended, SQL_WRITER(&facts), SQL_WRITER(&snapshot)));
    text_release(&facts);
    text_release(&snapshot);
}

void record_write(const struct record *record, struct database *database)
{
    const struct writer *events = &record->history.lines;

    if (record->is_new)
        version_store(version_stored(record->version), database);
    write_session(record, database);
    if (record->history.shortened) {
        sql_run(database, "DELETE FROM journal WHERE session = ? AND log = ''",
                SQL_VALUES(SQL_INT(record->number)));
        sql_run(database, "UPDATE journal SET events = '' WHERE session = ?",
                SQL_VALUES(SQL_INT(record->number)));
    }
    if (events->size || record->log.size)
        sql_run(database, "INSERT INTO journal (session, events, log) VALUES (?, ?, ?)",
                SQL_VALUES(SQL_INT(record->number), SQL_WRITER(events), SQL_WRITER(&record->log)));
}

static void read_session(struct record *record, sqlite3_stmt *row, struct game_versions *versions,
                         struct database *database)
{
    struct problem problem = { 0 };
    json_t *facts = sql_json(row, 2, &problem);
    json_t *snapshot = sql_json(row, 3, &problem);

    record->number = sqlite3_column_int64(row, 0);
    struct game_version *version = version_recall(versions, sql_text(row, 1), database, &problem);
    struct node root = node_root(facts, NULL, &problem);

    if (version && MEMBER(&root, "edits")->json) {
        struct game_version *base = version;

        version = version_vary(base, MEMBER(&root, "edits"));
        version_release(base);
    }
    read_facts(record, facts, &problem);
    record->version = version;
    if (version)
        record->backend = version_backend(version, MEMBER(&root, "backend"), &native_backend);
    if (version && !problem.kind)
        record->battle =
            record->backend->restore(record->backend, version->game, snapshot, &problem);
    if (version && record->battle && !are_sound(record))
        problem_raise(&problem, PROBLEM_INVALID, "its facts do not fit its snapshot");
    if (problem.kind == PROBLEM_NO_MEMORY)
        attempt_fail(&database->problem);
    else if (problem.kind)
        problem_raise(&database->problem, PROBLEM_INTERNAL, "what was stored cannot be read: %s",
                      problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    json_decref(facts);
    json_decref(snapshot);
}

void record_read(struct record *record, struct game_versions *versions, struct database *database)
{
    EACH_ROW(row, database, "SELECT number, version, facts, snapshot FROM sessions WHERE id = ?",
             SQL_VALUES(SQL_TEXT(record->id)))
        read_session(record, row, versions, database);
    /* In a damaged file, what is not found may well have been stored. */
    if (!record->battle && database->damage.kind)
        database->problem = database->damage;
    if (!record->battle)
        return;
    EACH_ROW(row, database, "SELECT events, log FROM journal WHERE session = ? ORDER BY entry",
             SQL_VALUES(SQL_INT(record->number))) {
        sql_append(row, 0, &record->history.lines);
        sql_append(row, 1, &record->log);
    }
    if (!history_is_sound(&record->history))
        problem_raise(&database->problem, PROBLEM_INTERNAL, "the stored events cannot be read");
}

bool record_delete(const char *id, struct database *database)
{
    sql_run(database,
            "DELETE FROM journal WHERE session = (SELECT number FROM sessions WHERE id = ?)",
            SQL_VALUES(SQL_TEXT(id)));
    return sql_run(database, "DELETE FROM sessions WHERE id = ? RETURNING ended IS NULL",
                   SQL_VALUES(SQL_TEXT(id)));
}
