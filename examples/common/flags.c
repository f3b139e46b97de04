/* flags.c: tables of flags, read by getopt_long. */
#include "common/flags.h"

#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir/base/address.h>

enum { MOST_FLAGS = 32, FIRST_VALUE = 256 /* above what getopt_long returns for a fault */ };

static _Noreturn void exit_for_usage(void)
{
    fprintf(stderr, "Try '%s --help'.\n", program_invocation_short_name);
    exit(2);
}

void flags_reject(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit_for_usage();
}

void flags_require_endpoint(const char *name, const char *text)
{
    weir_endpoint endpoint;
    weir_error error;
    if (!text)
        flags_reject("--%s is missing", name);
    if (weir_endpoint_parse(text, &endpoint, &error))
        flags_reject("--%s: %s", name, error.message);
    if (*endpoint.host && !endpoint.port)
        flags_reject("--%s: the port cannot be 0", name);
}

static size_t parse_number(const struct flag *flag, const char *text)
{
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    size_t most = flag->most ? flag->most : INT64_MAX;
    if (errno || end == text || end[strspn(end, " \t\r\n")] || number < 0 || (size_t)number < flag->least ||
        (size_t)number > most) {
        if (flag->most)
            flags_reject("--%s takes a whole number from %zu to %zu, not '%s'", flag->name, flag->least, most,
                         text);
        flags_reject("--%s takes a whole number, %zu or more, not '%s'", flag->name, flag->least, text);
    }
    return (size_t)number;
}

static _Noreturn void show_help(const struct command *command, const struct flag *const *flags, size_t count)
{
    printf("Usage: %s [flags] %s\n%s\n\n", program_invocation_short_name,
           command->operand ? command->operand_name : "", command->summary);
    for (size_t i = 0; i < count; i++) {
        int width = printf("  --%s %s", flags[i]->name, flags[i]->value_name ? flags[i]->value_name : "");
        printf("%*s %s\n", width < 24 ? 24 - width : 0, "", flags[i]->help);
    }
    exit(0);
}

void flags_parse(int argc, char **argv, const struct command *command)
{
    bool help = false;
    const struct flag help_flag[] = {{"help", .help = "Show this text", .on = &help}, {0}};
    const struct flag *lists[] = {command->flags, command->more_flags, help_flag}, *flags[MOST_FLAGS];
    struct option options[MOST_FLAGS + 1] = {{0}};
    size_t count = 0;
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        for (const struct flag *flag = lists[i]; flag && flag->name && count < MOST_FLAGS; flag++, count++) {
            flags[count] = flag;
            options[count] = (struct option){flag->name, flag->on ? no_argument : required_argument, NULL,
                                             FIRST_VALUE + (int)count};
        }
    }
    for (int value; (value = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (value < FIRST_VALUE || (size_t)(value - FIRST_VALUE) >= count)
            exit_for_usage();
        const struct flag *flag = flags[value - FIRST_VALUE];
        if (flag->on)
            *flag->on = true;
        else if (flag->text)
            *flag->text = optarg;
        else
            *flag->number = parse_number(flag, optarg);
    }
    if (help)
        show_help(command, flags, count);
    if (command->operand && optind == argc)
        flags_reject("%s is missing", command->operand_name);
    if (command->operand)
        *command->operand = argv[optind++];
    if (optind < argc)
        flags_reject("unexpected argument '%s'", argv[optind]);
}
