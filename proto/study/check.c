#include "proto/study/check.h"

#include "proto/lookup.h"
#include "proto/study/kinds.h"
#include "proto/view.h"

/* What is wrong on a map. The message stays in the story. */
static struct notice notice_of_fault(json_t *fault)
{
    bool is_mistake = json_is_true(value_at(fault, "mistake"));

    return (struct notice){
        .code = text_at(fault, "code"),
        .message = text_at(fault, "message"),
        .level = is_mistake ? NOTICE_MISTAKE : NOTICE_INFO,
        .row = { value_at(fault, "name") ? TABLE_TROOPS : TABLE_NONE,
                 (int32_t)number_at(fault, "troop") },
    };
}

void write_check(struct writer *writer, struct story *story)
{
    const struct fray_game *game = story->game;
    json_t *faults = value_at(story_outline(story, &(struct problem){ 0 }), "faults");
    int64_t counts[NOTICE_MISTAKE + 1] = { 0 };

    for (uint32_t i = 0; i < game->notice_count; i++)
        counts[game->notices[i].level] += !game->notices[i].latent;
    for (size_t i = 0; i < json_array_size(faults); i++)
        counts[notice_of_fault(json_array_get(faults, i)).level]++;
    write_open(writer, '{');
    write_text(write_key(writer, "title"), game->title);
    write_text(write_key(writer, "ruleset"), game->rules->name);
    write_bool(write_key(writer, "playable"), true);
    write_open(write_key(writer, "counts"), '{');
    write_int(write_key(writer, "mistake"), counts[NOTICE_MISTAKE]);
    write_int(write_key(writer, "unmodelled"), counts[NOTICE_UNMODELLED]);
    write_int(write_key(writer, "info"), counts[NOTICE_INFO]);
    write_close(writer, '}');
    write_open(write_key(writer, "notices"), '[');
    for (uint32_t i = 0; i < game->notice_count; i++) {
        if (!game->notices[i].latent)
            write_notice(writer, game, &game->notices[i]);
    }
    for (size_t i = 0; i < json_array_size(faults); i++)
        write_notice(writer, game, (struct notice[]){ notice_of_fault(json_array_get(faults, i)) });
    write_close(writer, ']');
    write_close(writer, '}');
}

static void read_check(struct study *study)
{
    (void)study;
}

const struct study_kind check_study = { .fields = WORDS("study", "game", "backend"),
                                        .read = read_check };
