/* Variables that script assigns without declaring them, which last as long as the battle. */
#ifndef CORE_RPGMAKER_SCRIPT_GLOBALS_H
#define CORE_RPGMAKER_SCRIPT_GLOBALS_H

#include "core/script/value.h"

/* For struct script_options, with the struct rm_game as its context. */
bool rm_is_global(void *context, struct script_span name);

/* For struct script_host. */
struct script_value rm_load_global(struct script_vm *vm, void *host, uint32_t hash);
void rm_store_global(void *host, uint32_t hash, struct script_value value);

#endif
