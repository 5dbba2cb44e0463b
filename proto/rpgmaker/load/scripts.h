/*
 * What fray needs to know of a game's js folder. It becomes the "js" of a source:
 *
 *   {"engine": "mv", "version": "1.6.2", "edits": [METHOD...],
 *    "plugins": [{"name": NAME, "redefines": [METHOD...], "text": "missing" or "obfuscated"}...]}
 *
 * A member is left out where nothing was found, and "plugins" where the list could not be read.
 */
#ifndef PROTO_RPGMAKER_LOAD_SCRIPTS_H
#define PROTO_RPGMAKER_LOAD_SCRIPTS_H

#include <jansson.h>
#include <stdint.h>

/* A method of the stock engines that holds one of the rules. */
struct rm_method {
    const char *topic, *name;
    uint32_t prints[4]; /* A hash of its tokens, for each form that a release has given it. */
};

/* In order of topic, ending with a NULL name. */
extern const struct rm_method rm_methods[];

/* A new reference. Never fails: what cannot be read is left out. */
json_t *rm_read_scripts(const char *js_folder);

#endif
