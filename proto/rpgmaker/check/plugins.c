/* The engine's version, edits to it, and plugins, from the facts of load/scripts.h. */
#include "proto/rpgmaker/check/check.h"
#include "proto/rpgmaker/load/scripts.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { LIST_ROOM = 260, SHOWN_METHODS = 4 };

/* Battle plugins that are known by name, for when their text is obfuscated or not at hand. */
static const char *const known_plugins[] = {
    "VisuMZ_0_CoreEngine",
    "VisuMZ_1_BattleCore",
    "VisuMZ_1_ElementStatusCore",
    "VisuMZ_1_ItemsEquipsCore",
    "VisuMZ_1_SkillsStatesCore",
    "VisuMZ_2_Battle*System*",
    "VisuMZ_2_EnhancedTpSystem",
    "VisuMZ_2_PartySystem",
    "VisuMZ_3_AggroControlSystem",
    "VisuMZ_3_AntiDmgBarriers",
    "VisuMZ_3_AutoSkillTriggers",
    "VisuMZ_3_BattleAI",
    "VisuMZ_3_BoostAction",
    "VisuMZ_3_EnemyLevels",
    "VisuMZ_3_LifeStateEffects",
    "VisuMZ_3_LimitedSkillUses",
    "VisuMZ_3_SkillCooldowns",
    "VisuMZ_4_BreakShields",
    "YEP_AbsorptionBarrier",
    "YEP_AutoPassiveStates",
    "YEP_BaseParamControl",
    "YEP_BaseTroopEvents",
    "YEP_BattleAICore",
    "YEP_BattleEngineCore",
    "YEP_BuffsStatesCore",
    "YEP_DamageCore",
    "YEP_ElementCore",
    "YEP_EnemyLevels",
    "YEP_EnhancedTP",
    "YEP_HitAccuracy",
    "YEP_InstantCast",
    "YEP_SkillCore",
    "YEP_TargetCore",
    "YEP_X_ActSeqPack*",
    "YEP_X_ArmorScaling",
    "YEP_X_BattleSys*",
    "YEP_X_CounterControl",
    "YEP_X_CriticalControl",
    "YEP_X_SkillCooldowns",
    "MOG_ATB",
    "Olivia_OctoBattle",
    "SRPG_core*",
};

static const struct {
    const char *id, *name, *version;
} engines[] = { [RM_MV] = { "mv", "MV", "1.6.2" }, [RM_MZ] = { "mz", "MZ", "1.9.0" } };

/* Names with commas between them, as many as fit. */
struct list {
    char text[RM_FINDING_SIZE];
    size_t count, left_out;
};

static void list_add(struct list *list, const char *name, size_t most)
{
    size_t used = strlen(list->text);

    if (list->count++ < most && !list->left_out && used < LIST_ROOM)
        snprintf(list->text + used, sizeof list->text - used, "%s%.60s", used ? ", " : "", name);
    else
        list->left_out++;
}

static const char *list_end(struct list *list)
{
    size_t used = strlen(list->text);

    if (list->left_out)
        snprintf(list->text + used, sizeof list->text - used, " and %zu more", list->left_out);
    return list->text;
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

static bool is_listed(const json_t *names, const char *name)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *listed = json_string_value(json_array_get(names, i));

        if (listed && !strcmp(listed, name))
            return true;
    }
    return false;
}

/* Lists the methods of rm_methods[] that are among `names`, and their topics. */
static bool describe_methods(const json_t *names, struct list *topics, struct list *methods)
{
    const char *topic = "";

    for (const struct rm_method *method = rm_methods; method->name; method++) {
        if (!is_listed(names, method->name))
            continue;
        if (strcmp(topic, method->topic) != 0)
            list_add(topics, method->topic, SIZE_MAX);
        topic = method->topic;
        list_add(methods, method->name, SHOWN_METHODS);
    }
    return methods->count;
}

static void repeat_everywhere(const struct rm_site *whole, uint32_t notice)
{
    whole->game->base.notices[notice].everywhere = true;
}

static void check_engine(const struct rm_site *whole, const json_t *facts)
{
    enum rm_engine played = whole->game->engine;
    enum rm_engine made = strcmp(text_of(facts, "engine"), engines[RM_MZ].id) ? RM_MV : RM_MZ;
    const char *version = text_of(facts, "version");
    struct list topics = { 0 };
    struct list methods = { 0 };

    if (made != played || strcmp(version, engines[played].version) != 0)
        repeat_everywhere(whole,
                          rm_report(whole, NOTICE_UNMODELLED, "engine_version",
                                    "the game's engine is %s %.20s; fray plays by %s %s",
                                    engines[made].name, *version ? version : "of no stated version",
                                    engines[played].name, engines[played].version));
    if (describe_methods(json_object_get(facts, "edits"), &topics, &methods))
        repeat_everywhere(whole, rm_report(whole, NOTICE_UNMODELLED, "engine_edited",
                                           "the engine's own scripts seem edited in %s; fray plays "
                                           "the stock rules, apart from those in fray.json",
                                           list_end(&methods)));
}

static bool is_known(const char *name)
{
    const char *slash = strrchr(name, '/');

    for (size_t i = 0; i < COUNT_OF(known_plugins); i++) {
        if (fnmatch(known_plugins[i], slash ? slash + 1 : name, 0) == 0)
            return true;
    }
    return false;
}

/* True if the plugin changes battle rules. */
static bool check_plugin(const struct rm_site *whole, const json_t *plugin)
{
    const char *name = text_of(plugin, "name");
    const char *text = text_of(plugin, "text");
    struct list topics = { 0 };
    struct list methods = { 0 };

    if (describe_methods(json_object_get(plugin, "redefines"), &topics, &methods)) {
        rm_report(whole, NOTICE_UNMODELLED, "battle_plugin",
                  "plugin %.80s redefines the rules of %s (%s)", name, list_end(&topics),
                  list_end(&methods));
        return true;
    }
    if (is_known(name)) {
        rm_report(whole, NOTICE_UNMODELLED, "battle_plugin",
                  "plugin %.80s is known to change battle rules", name);
        return true;
    }
    if (*text)
        rm_report(
            whole, NOTICE_UNMODELLED, "unread_plugin",
            "plugin %.80s is enabled, but its file is %.20s, so fray cannot tell what it does",
            name, text);
    else
        rm_report(whole, NOTICE_INFO, "plugin",
                  "plugin %.80s is enabled; no battle rule was seen in it", name);
    return false;
}

void rm_check_scripts(const struct rm_site *whole, json_t *facts)
{
    const json_t *plugins = json_object_get(facts, "plugins");
    struct list changers = { 0 };

    if (*text_of(facts, "engine"))
        check_engine(whole, facts);
    if (!json_is_array(plugins))
        rm_report(whole, NOTICE_INFO, "plugins_unknown",
                  "no readable js/plugins.js came with the data, so fray cannot tell whether "
                  "plugins change the rules");
    for (size_t i = 0; i < json_array_size(plugins); i++) {
        if (check_plugin(whole, json_array_get(plugins, i)))
            list_add(&changers, text_of(json_array_get(plugins, i), "name"), SIZE_MAX);
    }
    if (changers.count)
        repeat_everywhere(whole, rm_report(whole, NOTICE_UNMODELLED, "battle_plugins",
                                           "fray plays the stock rules, without these battle "
                                           "plugins: %s",
                                           list_end(&changers)));
}
