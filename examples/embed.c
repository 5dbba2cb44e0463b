/*
 * Plays one battle through the installed library, always taking the first option.
 *
 *     cc embed.c $(pkg-config --cflags --libs fray) -o embed
 *     ./embed rpgmaker '{"troop": 1}'
 */
#include <fray-json.h>
#include <fray.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEATS = 2, MOST_SLOTS = 128, SEED = 42 };

static void take_first_options(struct fray_battle *battle, int seat)
{
    struct fray_command commands[MOST_SLOTS];
    size_t slots = fray_battle_slots(battle, seat);

    for (size_t slot = 0; slot < slots; slot++) {
        struct fray_option first;

        fray_battle_options(battle, seat, slot, &first, 1);
        commands[slot] = first.command;
    }
    if (slots)
        fray_battle_submit(battle, seat, commands, slots);
}

static void play(const struct fray_setup *setup)
{
    struct fray_battle *battle = fray_battle_new(setup, SEED);

    while (fray_battle_step(battle, FRAY_FOREVER) != FRAY_WAIT_NOTHING) {
        for (int seat = 0; seat < SEATS; seat++)
            take_first_options(battle, seat);
    }
    char *state = fray_battle_state(battle, 0);

    puts(state);
    free(state);
    fray_battle_free(battle);
}

int main(int argc, char **argv)
{
    char error[1024];

    if (argc != 3) {
        fputs("usage: embed GAME_FOLDER SETUP_JSON\n", stderr);
        return EXIT_FAILURE;
    }
    struct fray_game *game = fray_game_open(argv[1], error, sizeof error);
    struct fray_setup *setup = game ? fray_setup_parse(game, argv[2], error, sizeof error) : NULL;
    int status = setup ? EXIT_SUCCESS : EXIT_FAILURE;

    if (setup)
        play(setup);
    else
        fprintf(stderr, "%s\n", error);
    fray_setup_free(setup);
    fray_game_free(game);
    return status;
}
