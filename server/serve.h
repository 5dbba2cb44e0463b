/* The command `fray serve`. */
#ifndef SERVER_SERVE_H
#define SERVER_SERVE_H

/* argv[0] is "serve". Returns the exit status. */
int serve_command(int argc, char **argv);

#endif
