/* Variables that script assigns without declaring them, which last as long as the battle. */
#ifndef CORE_RPGMAKER_SCRIPT_GLOBALS_H
#define CORE_RPGMAKER_SCRIPT_GLOBALS_H

#include "core/rpgmaker/data/database.h"
#include "core/script/script.h"

/* Options that know which names the scripts of the game assign. */
struct script_options rm_script_options(struct rm_game *game, const struct script_host *host);

/* For struct script_host. */
struct script_value rm_load_global(struct script_vm *vm, void *host, uint32_t hash);
void rm_store_global(void *host, uint32_t hash, struct script_value value);

#endif
