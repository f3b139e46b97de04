/* commands.h: the subcommands of `weir`. Each takes the words from its own name on, and returns the exit
 * status. */
#ifndef TOOLS_COMMANDS_H
#define TOOLS_COMMANDS_H

int doctor_main(int argc, char **argv);
int load_main(int argc, char **argv);

#endif
