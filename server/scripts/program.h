/* The workers' JavaScript, which embed.sh builds into fray. */
#ifndef SERVER_SCRIPTS_PROGRAM_H
#define SERVER_SCRIPTS_PROGRAM_H

struct script_module {
    const char *path; /* From server/scripts. */
    const unsigned char *text;
};

/* Ends with a NULL path. The first is the one that Node.js is started with. */
extern const struct script_module script_modules[];

#endif
