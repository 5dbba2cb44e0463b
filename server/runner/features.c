#include "server/runner/features.h"

#include <string.h>
#include <xxhash.h>

bool features_have(const struct features *features, uint32_t feature)
{
    return atomic_load_explicit(&features->words[feature / 64], memory_order_relaxed) >>
               feature % 64 &
           1;
}

static void add_feature(struct features *features, uint32_t feature)
{
    atomic_fetch_or(&features->words[feature / 64], UINT64_C(1) << feature % 64);
}

json_t *features_save(const struct features *features)
{
    json_t *saved = json_array();

    for (size_t word = 0; word < COUNT_OF(features->words); word++) {
        EACH_BIT(bit, features->words[word])
            json_array_append_new(saved, json_integer((json_int_t)word * 64 + (json_int_t)bit));
    }
    return saved;
}

/* A set that is too full would take new features for known ones. */
void features_load(struct features *features, const json_t *saved)
{
    size_t count = json_array_size(saved) < FEATURE_BITS / 64 ? json_array_size(saved) : 0;

    for (size_t i = 0; i < count; i++)
        add_feature(features,
                    (uint32_t)json_integer_value(json_array_get(saved, i)) % FEATURE_BITS);
}

uint32_t feature_of_notice(const char *message, uint64_t salt)
{
    return XXH3_64bits_withSeed(message, strlen(message), salt) % FEATURE_BITS;
}

static uint32_t feature_of_event(const struct event *event, uint64_t salt)
{
    int32_t kind[] = { event->type, event->row.table, event->row.id, event->source.side,
                       event->target.side };

    if (event->detail)
        salt += feature_of_notice(event->detail, 0);
    return XXH3_64bits_withSeed(kind, sizeof kind, salt) % FEATURE_BITS;
}

static bool take_feature(struct scanner *scanner, uint32_t feature)
{
    size_t place = 0;

    if (features_have(scanner->known, feature))
        return false;
    while (place < scanner->found_count && scanner->found[place] != feature)
        place++;
    if (place == scanner->found_count && place < NEW_FEATURE_LIMIT)
        scanner->found[scanner->found_count++] = feature;
    return true;
}

static void take_event(struct sink *sink, const struct fray_battle *battle,
                       const struct event *event)
{
    struct scanner *scanner = (struct scanner *)sink;

    take_feature(scanner, feature_of_event(event, scanner->salt));
    if (scanner->next)
        scanner->next->take(scanner->next, battle, event);
}

void scanner_open(struct scanner *scanner, struct features *known, uint64_t salt)
{
    *scanner = (struct scanner){ .sink.take = take_event, .known = known, .salt = salt };
}

bool scanner_take_notices(struct scanner *scanner, const struct fray_battle *battle)
{
    bool is_new = false;

    /* Room for them comes first, since each is compared until it is known. */
    if (scanner->found_count > NEW_FEATURE_LIMIT - NOTICE_LIMIT)
        scanner->found_count = NEW_FEATURE_LIMIT - NOTICE_LIMIT;
    for (int i = 0; i < battle->notice_count; i++) {
        const char *message = battle->game->notices[battle->notices[i]].message;

        is_new |= take_feature(scanner, feature_of_notice(message, scanner->salt));
    }
    return is_new;
}

void scanner_commit(const struct scanner *scanner)
{
    for (size_t i = 0; i < scanner->found_count; i++)
        add_feature(scanner->known, scanner->found[i]);
}
