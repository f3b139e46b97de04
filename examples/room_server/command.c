/* command.c: reads the lines that clients send. */
#include "rooms.h"

#include <stdlib.h>
#include <strings.h>

bool command_split(const weir_bytes *line, struct command_line *command)
{
    *command = (struct command_line){0};
    for (size_t i = 0, len = 0; i < line->len; i++) {
        uint8_t byte = line->data[i];
        if (byte == ' ' || byte == '\t') {
            len = 0;
            continue;
        }
        if (byte < ' ' || len == MAX_WORD_BYTES || (len == 0 && command->count++ == MAX_WORDS))
            return false;
        command->words[command->count - 1][len++] = (char)byte;
    }
    return true;
}

bool command_is(const struct command_line *command, const char *name, size_t arguments)
{
    return command->count == arguments + 1 && strcasecmp(command->words[0], name) == 0;
}

bool command_number(const char *word, long long least, long long most, long long *number)
{
    char *end;
    *number = strtoll(word, &end, 10);
    return !*end && *number >= least && *number <= most;
}

int command_refuse(weir_ctx *ctx, const char *why)
{
    int err = weir_ctx_printf(ctx, "error: %s\n", why);
    return err ? err : weir_ctx_close(ctx);
}
