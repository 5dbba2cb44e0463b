#include "proto/study/check.h"

#include "proto/view.h"

void write_check(struct writer *writer, const struct fray_game *game)
{
    int64_t counts[NOTICE_MISTAKE + 1] = { 0 };

    for (uint32_t i = 0; i < game->notice_count; i++)
        counts[game->notices[i].level] += !game->notices[i].latent;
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
    write_close(writer, ']');
    write_close(writer, '}');
}
