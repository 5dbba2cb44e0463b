/*
 * Snapshots. Rows are stored by id, which the game's source fixes. What depends on how a release
 * compiles that source is stored by name: stats, variables, moves, and the lists that are running.
 */
#include "proto/phase/phase.h"
#include "proto/snapshot.h"

#include <stdlib.h>

/* No rule makes a larger number, and none overflows with these. */
enum { NUMBER_LIMIT = 2 * PHASE_BIG_LIMIT };

/* clang-format off */
#define S struct who
static const struct field who_fields[] = {
    FIELD(S, side), FIELD(S, index), FIELD(S, id), END_OF_FIELDS,
};
#undef S

#define S struct phase_actor
static const struct field actor_fields[] = {
    STRUCT_FIELD(S, who, who_fields), FIELD(S, hp), FIELD(S, max_hp), FIELD(S, actions),
    FIELD(S, bonus_actions), FIELD(S, exhaustion), FIELD(S, charge), FIELD(S, ward_spent),
    FIELD(S, relayed), FIELD(S, down), FIELD(S, eater), FIELD(S, guarding),
    FIELD(S, sacrificed),
    FIELD(S, was_frozen), FIELD(S, holds), ENUM_FIELD(S, position, phase_position_words),
    FIELD(S, delayed), FIELD(S, item), FIELD(S, exp), FIELD(S, money), END_OF_FIELDS,
};
#undef S

#define S struct phase_kit
static const struct field kit_fields[] = {
    ARRAY_FIELD(S, skills), ARRAY_FIELD(S, medals), FIELD(S, skill_count), FIELD(S, medal_count),
    END_OF_FIELDS,
};
#undef S

#define S struct phase_record
static const struct field record_fields[] = {
    FIELD(S, kind), ENUM_FIELD(S, fate, phase_fate_words), FIELD(S, counted), END_OF_FIELDS,
};
#undef S

#define S struct phase_cost
static const struct field cost_fields[] = { FIELD(S, amount), FIELD(S, in_hp), END_OF_FIELDS };
#undef S

#define S struct phase_action
static const struct field action_fields[] = {
    FIELD(S, user), STRUCT_FIELD(S, who, who_fields), ENUM_FIELD(S, verb, phase_verb_words),
    FIELD(S, id), FIELD(S, target), STRUCT_FIELD(S, cost, cost_fields), FIELD(S, reaction),
    FIELD(S, team), END_OF_FIELDS,
};
#undef S

static const char *const grade_words[] = { "fail", "ok", "perfect", "undrawn", NULL };

#define S struct phase_script
static const struct field script_fields[] = {
    FIELD(S, user), FIELD(S, targets), FIELD(S, marks), ENUM_FIELD(S, grade, grade_words),
    FIELD(S, number), FIELD(S, last_damage), FIELD(S, steps_run), FIELD(S, aimed),
    FIELD(S, blocked), FIELD(S, has_hit), FIELD(S, death_event), END_OF_FIELDS,
};
#undef S

#define S struct phase_check
static const struct field check_fields[] = {
    FIELD(S, next), ARRAY_FIELD(S, vacated), FIELD(S, vacated_count), FIELD(S, second_sweep),
    FIELD(S, had_event), END_OF_FIELDS,
};
#undef S

#define S struct phase_projectile
static const struct field projectile_fields[] = {
    STRUCT_FIELD(S, launcher, who_fields), FIELD(S, counter), FIELD(S, place), FIELD(S, base),
    FIELD(S, status), FIELD(S, tags), END_OF_FIELDS,
};
#undef S

#define S struct phase_profile
static const struct field profile_fields[] = {
    ARRAY_FIELD(S, attack), ARRAY_FIELD(S, block), END_OF_FIELDS,
};
#undef S

#define S struct phase_terms
static const struct field terms_fields[] = {
    FIELD(S, hard), FIELD(S, hardest), FIELD(S, elite), FIELD(S, perfect_only), FIELD(S, can_flee),
    FIELD(S, no_exp), ENUM_FIELD(S, opening, phase_opening_words), FIELD(S, max_turns),
    FIELD(S, exp_percent), FIELD(S, exp_cap), FIELD(S, top_rank),
    STRUCT_FIELD(S, profile, profile_fields), ARRAY_FIELD(S, arena), END_OF_FIELDS,
};
#undef S

#define S struct phase_goods
static const struct field goods_fields[] = {
    FIELD(S, tp), FIELD(S, max_tp), FIELD(S, gold), FIELD(S, rank), FIELD(S, exp), FIELD(S, needed),
    FIELD(S, charms), FIELD(S, bag_count), FIELD(S, bag_capacity), ARRAY_FIELD(S, bag),
    END_OF_FIELDS,
};
#undef S

#define S struct phase_battle
static const struct field battle_fields[] = {
    ENUM_FIELD(S, stage, phase_stage_words), FIELD(S, depth),
    ENUM_ARRAY_FIELD(S, callers, phase_stage_words), ENUM_FIELD(S, part, phase_part_words),
    FIELD(S, round), FIELD(S, idle_rounds), FIELD(S, work), FIELD(S, next),
    FIELD(S, companions_done), FIELD(S, taunter), FIELD(S, first_strike), FIELD(S, hero_was_free),
    FIELD(S, rearranged), FIELD(S, landed), FIELD(S, enemy_fled), FIELD(S, body_lost),
    FIELD(S, ranked_up), FIELD(S, heroes), FIELD(S, row), FIELD(S, living), FIELD(S, dead),
    FIELD(S, pinned), FIELD(S, falling), FIELD(S, reacting), FIELD(S, fled), FIELD(S, exp_earned),
    FIELD(S, gold_earned), ENUM_FIELD(S, charm, phase_charm_words), FIELD(S, charm_cooldown),
    STRUCT_FIELD(S, action, action_fields), STRUCT_FIELD(S, script, script_fields),
    STRUCT_FIELD(S, check, check_fields), STRUCT_FIELD(S, terms, terms_fields),
    STRUCT_FIELD(S, goods, goods_fields), FIELD(S, hero_count), FIELD(S, companion_count),
    ARRAY_FIELD(S, formation), STRUCT_ARRAY_FIELD(S, kits, kit_fields), FIELD(S, block_count),
    FIELD(S, defeated_count), FIELD(S, troop_count), FIELD(S, queue_next), FIELD(S, queue_end),
    ENUM_ARRAY_FIELD(S, blocks, phase_grade_words), STRUCT_ARRAY_FIELD(S, troop, record_fields),
    ARRAY_FIELD(S, defeated), END_OF_FIELDS,
};
#undef S
/* clang-format on */

static const struct phase_variables *variables_of(const struct phase_game *game,
                                                  const struct phase_actor *actor)
{
    return phase_is_enemy(actor) ? &game->enemies[actor->who.id].variables : &game->party_variables;
}

static void save_named(struct writer *writer, const char *key, const char *const *names,
                       const int16_t *values, int32_t count)
{
    bool opened = false;

    for (int32_t i = 0; i < count; i++) {
        if (!values[i])
            continue;
        if (!opened)
            write_open(write_key(writer, key), '{');
        opened = true;
        write_int(write_text_key(writer, names[i]), values[i]);
    }
    if (opened)
        write_close(writer, '}');
}

static void restore_named(const struct node *node, const char *const *names, int16_t *values,
                          int32_t count)
{
    for (int32_t i = 0; node->json && i < count; i++)
        values[i] = (int16_t)read_int_or(MEMBER(node, names[i]), INT16_MIN, INT16_MAX, 0);
}

/* Oldest first, each as [name, rounds]. */
static void save_conditions(struct writer *writer, const struct phase_actor *actor)
{
    if (!actor->conditions)
        return;
    write_open(write_key(writer, "conditions"), '[');
    for (int i = 0; i < count_bits(actor->conditions); i++) {
        write_open(writer, '[');
        write_text(writer, phase_condition_words[actor->by_age[i]]);
        write_int(writer, actor->rounds[actor->by_age[i]]);
        write_close(writer, ']');
    }
    write_close(writer, ']');
}

static void restore_conditions(const struct node *list, struct phase_actor *actor)
{
    read_length(list, CONDITION_COUNT);
    EACH_ITEM(entry, list) {
        int condition = read_word(ITEM(&entry, 0), phase_condition_words);

        snapshot_require(&entry, !phase_has(actor, (enum phase_condition)condition), "conditions");
        actor->by_age[entry.index] = (uint8_t)condition;
        actor->conditions |= BIT(condition);
        actor->rounds[condition] = read_int(ITEM(&entry, 1), 1, PHASE_BIG_LIMIT);
    }
}

static void save_actors(struct writer *writer, const struct phase_game *game, const char *key,
                        const struct phase_actor *actors, int32_t count)
{
    write_open(write_key(writer, key), '[');
    for (const struct phase_actor *actor = actors; actor < actors + count; actor++) {
        const struct phase_variables *variables = variables_of(game, actor);

        write_open(writer, '{');
        snapshot_write(writer, actor_fields, actor);
        save_conditions(writer, actor);
        save_named(writer, "stats", phase_stat_words, actor->stats, STAT_COUNT);
        save_named(writer, "variables", variables->names, actor->variables, variables->count);
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static int32_t restore_actors(const struct phase_game *game, const struct node *list,
                              struct phase_actor *actors, size_t room)
{
    size_t count = read_length(list, room);

    EACH_ITEM(node, list) {
        struct phase_actor *actor = &actors[node.index];

        snapshot_read(&node, actor_fields, actor);
        snapshot_limit(&node, actor_fields, actor, NUMBER_LIMIT);
        struct row row = { phase_is_enemy(actor) ? TABLE_ENEMIES : TABLE_HEROES, actor->who.id };

        if (actor->who.side && !game_name(&game->base, row)) {
            node_fail(&node, PROBLEM_UNKNOWN_ID, "the game has no such hero or enemy");
            break;
        }
        const struct phase_variables *variables = variables_of(game, actor);

        restore_conditions(MEMBER(&node, "conditions"), actor);
        restore_named(MEMBER(&node, "stats"), phase_stat_words, actor->stats, STAT_COUNT);
        restore_named(MEMBER(&node, "variables"), variables->names, actor->variables,
                      variables->count);
    }
    return (int32_t)count;
}

static void save_move(struct writer *writer, const struct fray_game *game, struct row move)
{
    if (move.table != TABLE_NONE)
        write_row(write_key(writer, move.table == TABLE_ITEMS ? "item" : "move"), game, move);
}

static struct row restore_move(const struct fray_game *game, const struct node *node)
{
    const struct node *item = MEMBER(node, "item");
    const struct node *move = MEMBER(node, "move");

    if (item->json)
        return (struct row){ TABLE_ITEMS, read_row(item, &game->tables[TABLE_ITEMS]) };
    if (move->json)
        return (struct row){ TABLE_SKILLS, read_row(move, &game->tables[TABLE_SKILLS]) };
    return (struct row){ 0 };
}

/* As the place in the source where the list stands, and a number of steps into it. */
static void save_cursor(struct writer *writer, const struct phase_game *game,
                        const struct phase_cursor *cursor)
{
    const struct phase_step *end = &game->steps[cursor->next];

    while (end->op != OP_END)
        end++;
    write_open(writer, '{');
    write_text(write_key(writer, "list"), end->list);
    write_int(write_key(writer, "next"), cursor->next - end->body);
    write_int(write_key(writer, "repeats"), cursor->repeats);
    write_close(writer, '}');
}

static void restore_cursor(const struct phase_game *game, const struct node *node,
                           struct phase_cursor *cursor)
{
    const char *list = read_text(MEMBER(node, "list"));

    for (int32_t i = 0; i < game->step_count; i++) {
        const struct phase_step *end = &game->steps[i];

        if (end->op != OP_END || strcmp(end->list, list) != 0)
            continue;
        cursor->next = end->body + read_int(MEMBER(node, "next"), 0, i - end->body);
        cursor->repeats = read_int(MEMBER(node, "repeats"), 0, INT32_MAX);
        return;
    }
    node_fail(node, PROBLEM_UNKNOWN_ID, "the game has no steps at %s", list);
}

void phase_save(struct writer *writer, const struct fray_battle *battle)
{
    const struct phase_battle *b = (const struct phase_battle *)battle;
    const struct phase_game *game = phase_game_of(b);

    snapshot_write(writer, battle_fields, b);
    save_actors(writer, game, "actors", b->actors, FIRST_HERO + b->hero_count);
    save_actors(writer, game, "reserve", b->reserve, b->reserve_count);
    save_move(writer, &game->base, b->script.move);
    write_open(write_key(writer, "cursors"), '[');
    for (int32_t i = 0; i < b->script.depth; i++)
        save_cursor(writer, game, &b->script.cursors[i]);
    write_close(writer, ']');
    write_open(write_key(writer, "projectiles"), '[');
    for (int32_t i = 0; i < b->projectile_count; i++) {
        write_open(writer, '{');
        snapshot_write(writer, projectile_fields, &b->projectiles[i]);
        save_move(writer, &game->base, b->projectiles[i].move);
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

struct fray_battle *phase_restore(const struct fray_game *game, const struct node *saved)
{
    const struct phase_game *phase = (const struct phase_game *)game;
    const struct node *cursors = MEMBER(saved, "cursors");
    const struct node *projectiles = MEMBER(saved, "projectiles");
    struct phase_battle *b = memory_new(1, sizeof *b);

    b->base.game = game;
    b->base.size = sizeof *b;
    snapshot_read(saved, battle_fields, b);
    snapshot_limit(saved, battle_fields, b, NUMBER_LIMIT);
    restore_actors(phase, MEMBER(saved, "actors"), b->actors, ACTOR_COUNT);
    b->reserve_count =
        restore_actors(phase, MEMBER(saved, "reserve"), b->reserve, PHASE_RESERVE_LIMIT);
    b->script.move = restore_move(game, saved);
    b->script.depth = (int32_t)read_length(cursors, PHASE_NESTING_LIMIT);
    EACH_ITEM(cursor, cursors)
        restore_cursor(phase, &cursor, &b->script.cursors[cursor.index]);
    b->projectile_count = (int32_t)read_length(projectiles, PHASE_PROJECTILE_LIMIT);
    EACH_ITEM(node, projectiles) {
        snapshot_read(&node, projectile_fields, &b->projectiles[node.index]);
        snapshot_limit(&node, projectile_fields, &b->projectiles[node.index], NUMBER_LIMIT);
        b->projectiles[node.index].move = restore_move(game, &node);
    }
    if (node_ok(saved))
        return &b->base;
    free(b);
    return NULL;
}
