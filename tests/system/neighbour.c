/* A program with its own allocator for jansson, and a name that libfray also uses inside. */
#include <assert.h>
#include <fray-json.h>
#include <fray.h>
#include <jansson.h>
#include <stdlib.h>

int game_open;

static size_t allocations;

static void *counting_malloc(size_t size)
{
    allocations++;
    return malloc(size);
}

int main(int argc, char **argv)
{
    char error[256];
    json_malloc_t allocate = NULL;
    json_free_t deallocate = NULL;

    assert(argc == 2);
    fray_game_free(fray_game_open(argv[1], error, sizeof error));
    json_get_alloc_funcs(&allocate, &deallocate);
    assert(allocate == malloc && deallocate == free);
    json_set_alloc_funcs(counting_malloc, free);
    struct fray_game *game = fray_game_open(argv[1], error, sizeof error);

    assert(game);
    struct fray_setup *setup = fray_setup_parse(game, "{\"troop\": 1}", error, sizeof error);

    assert(setup);
    fray_setup_free(setup);
    fray_game_free(game);
    json_get_alloc_funcs(&allocate, &deallocate);
    assert(allocations && allocate == counting_malloc && deallocate == free);
    return 0;
}
