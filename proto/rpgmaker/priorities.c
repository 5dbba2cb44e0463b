#include "proto/rpgmaker/priorities.h"

#include "core/rpgmaker/flow/options.h"
#include "core/rpgmaker/priorities.h"
#include "proto/writer.h"

enum { PRIORITY_LIMIT = 256 };

/* Returns what it is called. */
static const char *read_action(const struct fray_game *game, const struct node *rule,
                               struct rm_priority *priority)
{
    struct node skill = node_member(rule, "skill");
    struct node item = node_member(rule, "item");
    struct node action = node_member(rule, "action");
    struct row row = { skill.json ? TABLE_SKILLS : TABLE_ITEMS, 0 };

    if ((skill.json != NULL) + (item.json != NULL) + (action.json != NULL) != 1)
        node_fail(rule, PROBLEM_INVALID, "a rule needs exactly one of skill, item and action");
    if (action.json) {
        priority->action =
            read_word(&action, WORDS("attack", "guard")) ? RM_DO_GUARD : RM_DO_ATTACK;
        return read_text(&action);
    }
    priority->action = skill.json ? RM_DO_SKILL : RM_DO_ITEM;
    priority->id = row.id = read_row(skill.json ? &skill : &item, &game->tables[row.table]);
    return game_name(game, row);
}

static const struct rm_script *read_condition(const struct fray_game *game, const struct node *node,
                                              struct arena *arena)
{
    struct script_finding error;
    const char *text = read_text_or(node, NULL);

    if (!text || !node_ok(node))
        return NULL;
    const struct rm_script *condition =
        rm_condition_compile((const struct rm_game *)game, text, arena, &error);

    if (!condition)
        node_fail(node, PROBLEM_INVALID, "line %u, column %u: %s", error.line, error.column,
                  error.message);
    return condition;
}

/* Returns the line that a result shows for it. */
static const char *read_priority(const struct fray_game *game, const struct node *rule,
                                 struct rm_priority *priority, struct arena *arena)
{
    struct node member = node_member(rule, "member");
    struct writer line = { 0 };

    read_object(rule, WORDS("name", "member", "skill", "item", "action", "if", "target"));
    const char *name = read_text_or(MEMBER(rule, "name"), NULL);
    const char *action = read_action(game, rule, priority);

    priority->actor = member.json ? read_row(&member, &game->tables[TABLE_HEROES]) : 0;
    priority->condition = read_condition(game, MEMBER(rule, "if"), arena);
    priority->pick = (enum rm_pick)read_word_or(
        MEMBER(rule, "target"), WORDS("weakest", "lowest_hp", "highest_hp", "first", "random"),
        RM_WEAKEST);
    if (name || !node_ok(rule))
        return arena_text(arena, name ? name : "");
    if (member.json)
        write_format(&line, "%s: ", game_name(game, (struct row){ TABLE_HEROES, priority->actor }));
    write_format(&line, "%s%s%s", action, priority->condition ? " if " : "",
                 read_text_or(MEMBER(rule, "if"), ""));
    return text_keep(&line, arena);
}

const struct policy *rm_read_policy(const struct fray_game *game, const char *name,
                                    const struct node *settings, struct arena *arena)
{
    struct node rules = node_member(settings, "rules");

    if (strcmp(name, "rules") != 0)
        return NULL;
    read_optional_object(settings, WORDS("name", "rules"));
    if (!rules.json)
        node_fail(settings, PROBLEM_MISSING_FIELD,
                  "the policy needs its list of rules: --rules FILE, or \"rules\" beside its name");
    size_t count = read_length(&rules, PRIORITY_LIMIT);
    struct rm_priorities *priorities = arena_new(arena, 1, sizeof *priorities);
    struct rm_priority *list = arena_new(arena, count, sizeof *list);
    const char **lines = (const char **)arena_new(arena, count + 1, sizeof *lines);

    EACH_ITEM(rule, &rules)
        lines[rule.index] = read_priority(game, &rule, &list[rule.index], arena);
    lines[count] = "otherwise, the first option";
    *priorities = (struct rm_priorities){
        { .name = "rules", .act = rm_follow_priorities, .lines = lines, .line_count = count + 1 },
        list,
        count,
    };
    return node_ok(settings) ? &priorities->policy : NULL;
}
