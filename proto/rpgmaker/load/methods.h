/*
 * What fray knows of the stock engines' text. A print is a hash of tokens; see take_print().
 * tests/loader/fingerprints.sh writes them.
 */
#ifndef PROTO_RPGMAKER_LOAD_METHODS_H
#define PROTO_RPGMAKER_LOAD_METHODS_H

#include <stdbool.h>
#include <stdint.h>

/* A method that holds one of the rules. */
struct rm_method {
    const char *topic, *name;
    uint32_t prints[4]; /* One for each form that a release has given it. */
};

/* In order of topic, ending with a NULL name. */
extern const struct rm_method rm_methods[];

/* A class that takes part in a battle. */
struct rm_engine_class {
    const char *name;
    bool widely_extended; /* Also by plugins that have nothing to do with battles. */
    uint32_t prints[2];   /* The sum over its members, in MV 1.6.2 and MZ 1.9.0. */
};

enum { RM_ENGINE_CLASSES = 11 };

extern const struct rm_engine_class rm_engine_classes[RM_ENGINE_CLASSES];

/* A file of the engine, without its prefix and its ending. */
struct rm_engine_file {
    const char *name;
    uint32_t prints[2]; /* Of all but its white space, in MV 1.6.2 and MZ 1.9.0. */
};

enum { RM_ENGINE_FILES = 7 };

extern const struct rm_engine_file rm_engine_files[RM_ENGINE_FILES];

#endif
