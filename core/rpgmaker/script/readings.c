#include "core/rpgmaker/script/readings.h"

#include "core/rpgmaker/actions/damage.h"
#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/script/bindings.h"

/* Defines a query whose answer is an expression of `battle`, `who` and `id`. */
#define QUERY(name, answer)                                         \
    static double name(void *host, const void *subject, int32_t id) \
    {                                                               \
        struct rm_battle *battle = host;                            \
        const struct rm_battler *who = subject;                     \
                                                                    \
        (void)battle, (void)who, (void)id;                          \
        return answer;                                              \
    }

static double written_variable(const struct rm_battle *battle, int32_t id)
{
    const double *value =
        id <= RM_ID_LIMIT ? rm_dictionary_find(battle, rm_key(RM_KEY_VARIABLE, id)) : NULL;

    return value ? *value : NAN;
}

QUERY(level, who->is_actor ? (double)who->level : NAN)
QUERY(hp_rate, rm_hp_rate(who))
QUERY(mp_rate, rm_mp_rate(who))
QUERY(tp_rate, who->tp / RM_MAX_TP)
QUERY(is_actor, who->is_actor)
QUERY(is_enemy, !who->is_actor)
QUERY(is_alive, rm_is_alive(who))
QUERY(is_dead, rm_is_dead(who))
QUERY(is_guarding, rm_is_guarding(who))
QUERY(has_state, rm_find_state(who, id) != NULL)
QUERY(element_rate, rm_element_rate(battle, who, id))
QUERY(raw_variable, written_variable(battle, id))
QUERY(variable, rm_variable(battle, id))
QUERY(is_on, rm_switch(battle, id))
QUERY(random_fraction, rm_random(battle))
QUERY(random_integer, rm_random_int(battle, id))

enum form { PROPERTY, CALL, CALL_WITH_ID, INDEX };

static const struct {
    const char *object; /* NULL for a battler. */
    const char *member;
    enum form form;
    unsigned sorts;
    script_query *query;
    unsigned marks;
} queries[] = {
    { NULL, "level", PROPERTY, SCRIPT_IS_NUMBER | SCRIPT_IS_UNDEFINED, level, 0 },
    { NULL, "hpRate", CALL, SCRIPT_IS_NUMBER, hp_rate, RM_READS_CHANGES },
    { NULL, "mpRate", CALL, SCRIPT_IS_NUMBER, mp_rate, RM_READS_CHANGES },
    { NULL, "tpRate", CALL, SCRIPT_IS_NUMBER, tp_rate, RM_READS_CHANGES },
    { NULL, "isActor", CALL, SCRIPT_IS_BOOLEAN, is_actor, 0 },
    { NULL, "isEnemy", CALL, SCRIPT_IS_BOOLEAN, is_enemy, 0 },
    { NULL, "isAlive", CALL, SCRIPT_IS_BOOLEAN, is_alive, RM_READS_STATES },
    { NULL, "isDead", CALL, SCRIPT_IS_BOOLEAN, is_dead, RM_READS_STATES },
    { NULL, "isGuard", CALL, SCRIPT_IS_BOOLEAN, is_guarding, RM_READS_STATES },
    { NULL, "isStateAffected", CALL_WITH_ID, SCRIPT_IS_BOOLEAN, has_state, RM_READS_STATES },
    { NULL, "elementRate", CALL_WITH_ID, SCRIPT_IS_NUMBER, element_rate, 0 },
    { "v", NULL, INDEX, SCRIPT_IS_NUMBER | SCRIPT_IS_UNDEFINED, raw_variable, RM_READS_CHANGES },
    { "$gameVariables", "value", CALL_WITH_ID, SCRIPT_IS_NUMBER, variable, RM_READS_CHANGES },
    { "$gameSwitches", "value", CALL_WITH_ID, SCRIPT_IS_BOOLEAN, is_on, RM_READS_CHANGES },
    { "Math", "random", CALL, SCRIPT_IS_NUMBER, random_fraction, RM_READS_ROLLS },
    { "Math", "randomInt", CALL_WITH_ID, SCRIPT_IS_NUMBER, random_integer, RM_READS_ROLLS },
};

static bool find_field(struct script_span name, uint32_t *offset)
{
    static const struct {
        const char *name;
        uint32_t offset;
    } fields[] = {
#define X(name, stat) { #name, offsetof(struct rm_battler, stats[RM_##stat]) },
        RM_STAT_NAMES(X)
#undef X
            { "hp", offsetof(struct rm_battler, hp) },
        { "mp", offsetof(struct rm_battler, mp) },
        { "tp", offsetof(struct rm_battler, tp) },
    };

    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (script_is(name, fields[i].name)) {
            *offset = fields[i].offset;
            return true;
        }
    }
    return false;
}

static enum form form_of(const struct script_reading *reading)
{
    if (reading->argument < 0)
        return reading->called ? CALL : PROPERTY;
    return reading->called ? CALL_WITH_ID : INDEX;
}

static bool resolve_in_formula(const struct script_reading *reading, struct script_source *source)
{
    bool of_target = script_is(reading->object, "b");
    bool of_battler = of_target || script_is(reading->object, "a");
    enum form form = form_of(reading);

    source->subject = of_target ? SCRIPT_SECOND : SCRIPT_FIRST;
    if (of_battler && form == PROPERTY && find_field(reading->member, &source->offset)) {
        source->marks = source->offset < offsetof(struct rm_battler, stats) ? RM_READS_CHANGES : 0;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        if (form == queries[i].form &&
            (queries[i].object ? script_is(reading->object, queries[i].object) : of_battler) &&
            (form == INDEX || script_is(reading->member, queries[i].member))) {
            source->query = queries[i].query;
            source->argument = reading->argument;
            source->sorts = queries[i].sorts;
            source->marks = queries[i].marks;
            return true;
        }
    }
    return false;
}

static bool resolve_in_condition(const struct script_reading *reading, struct script_source *source)
{
    return !script_is(reading->object, "Math") && resolve_in_formula(reading, source);
}

#define MAX_HP offsetof(struct rm_battler, stats[RM_MHP])

const struct script_subjects rm_formula_subjects = { resolve_in_formula, MAX_HP };
const struct script_subjects rm_condition_subjects = { resolve_in_condition, MAX_HP };
