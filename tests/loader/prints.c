/* Writes "NAME VALUE" for an engine's kind, its version and each of its prints. */
#include "proto/rpgmaker/load/scripts.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    for (enum rm_engine engine = RM_MV; argc == 2 && engine <= RM_MZ; engine++) {
        json_t *prints = rm_take_prints(argv[1], engine, true), *value;
        const char *name;

        if (!prints)
            continue;
        printf("engine %s\n", engine == RM_MZ ? "mz" : "mv");
        json_object_foreach(prints, name, value) {
            if (json_is_string(value))
                printf("%s %s\n", name, json_string_value(value));
            else
                printf("%s 0x%08x\n", name, (unsigned)json_integer_value(value));
        }
        json_decref(prints);
        return 0;
    }
    fputs("usage: prints JS_FOLDER, with the scripts of RPG Maker MV or MZ in it\n", stderr);
    return 1;
}
