/*
 * What fray needs to know of a game's js folder. It becomes the "js" of a source:
 *
 *   {"engine": "mv", "version": "1.6.2", "edits": [METHOD...], "altered": [CLASS...],
 *    "foreign": [FILE...],
 *    "plugins": [{"name": NAME, "redefines": [METHOD...], "hooks": [CLASS...],
 *                 "text": "missing" or "obfuscated"}...]}
 *
 * "altered" has the classes that are not those of the release that fray plays, and "foreign" the
 * files that hold or load any script that it does not have. A member is left out where nothing was
 * found, and "plugins" where the list could not be read.
 */
#ifndef PROTO_RPGMAKER_LOAD_SCRIPTS_H
#define PROTO_RPGMAKER_LOAD_SCRIPTS_H

#include "core/rpgmaker/data/database.h"

#include <jansson.h>

/* A new reference. Never fails: what cannot be read is left out. */
json_t *rm_read_scripts(const char *js_folder);

/*
 * The "version" of an engine, and by name the print of each file, class and method of methods.h.
 * NULL if the folder lacks that engine. Only a thorough look goes inside a file that is stock.
 */
json_t *rm_take_prints(const char *js_folder, enum rm_engine engine, bool is_thorough);

/* Whether the list `key` of the facts, or of a plugin's, has this name. */
bool rm_is_listed(const json_t *facts, const char *key, const char *name);

#endif
