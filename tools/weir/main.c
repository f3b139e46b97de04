/* main.c: `weir`, the tool for those who run servers. */
#include "commands.h"
#include "common/flags.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} const commands[] = {
    {"doctor", "Says which limits of this machine stand in the way of many connections", doctor_main},
    {"load", "Loads an echo server, checks every reply, and prints rate and latency", load_main},
};
enum { COMMANDS = sizeof commands / sizeof commands[0] };

static int show_help(void)
{
    puts("Usage: weir COMMAND [flags]\n");
    for (size_t i = 0; i < COMMANDS; i++)
        printf("  %-8s %s\n", commands[i].name, commands[i].summary);
    puts("\n'weir COMMAND --help' lists a command's flags.");
    return 0;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        flags_reject("a command is missing: doctor or load");
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "help") == 0)
        return show_help();
    for (size_t i = 0; i < COMMANDS; i++) {
        if (strcmp(argv[1], commands[i].name) != 0)
            continue;
        static char full_name[32]; /* what messages begin with */
        snprintf(full_name, sizeof full_name, "weir %s", commands[i].name);
        program_invocation_short_name = argv[1] = full_name;
        return commands[i].run(argc - 1, argv + 1);
    }
    flags_reject("'%s' is not a command: use doctor or load", argv[1]);
}
