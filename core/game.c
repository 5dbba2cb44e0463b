#include "core/game.h"

#include <stdlib.h>

void *game_new(const struct ruleset *rules, size_t size)
{
    struct fray_game *game = memory_new(1, size);

    game->rules = rules;
    game->title = "";
    return game;
}

void fray_game_free(struct fray_game *game)
{
    if (!game)
        return;
    arena_release(&game->arena);
    free(game->notices);
    free(game);
}

uint32_t game_add_notice(struct fray_game *game, struct notice notice)
{
    game->notices = memory_extend(game->notices, game->notice_count, 1, sizeof notice);
    notice.message = arena_text(&game->arena, notice.message);
    game->notices[game->notice_count] = notice;
    return game->notice_count++;
}

const char *game_name(const struct fray_game *game, struct row row)
{
    const struct table *table = &game->tables[row.table];

    return row.id >= 0 && row.id < table->count ? table->names[row.id] : NULL;
}
