/* flags.h: the command line of the example programs. */
#ifndef EXAMPLES_COMMON_FLAGS_H
#define EXAMPLES_COMMON_FLAGS_H

#include <stdbool.h>
#include <stddef.h>

/* One of `text`, `number` and `on` says where the value goes. A list of flags ends with an empty one. */
struct flag {
    const char *name, *value_name, *help;
    const char **text;
    size_t *number, least, most; /* `most` 0 means no limit */
    bool *on;
};

struct command {
    const char *summary;
    const struct flag *flags, *more_flags;
    const char *operand_name; /* if the program takes exactly one */
    const char **operand;
};

/* Exits with 0 after --help, and with 2 after a bad flag. */
void flags_parse(int argc, char **argv, const struct command *command);

/* Exits with 2 unless that flag gave an address that a client can connect to. */
void flags_require_endpoint(const char *name, const char *text);

/* Reports a bad command line, and exits with 2. */
_Noreturn void flags_reject(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
