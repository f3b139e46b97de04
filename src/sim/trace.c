/* trace.c: the lines of a run's story. Tracing draws no number, so it never changes the story. */
#include "sim/socket.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 400, SHOWN_BYTES = 40, FAULT_MARK = '!' };

static WEIR_PRINTF(4, 0) void emit(weir_sim *sim, const weir_sim_host *host, char mark, const char *format,
                                   va_list arguments)
{
    if (!sim->options.trace || sim->failure.code)
        return;
    char line[LINE_BYTES];
    uint64_t us = (sim->now_ns - SIM_START_NS) / NS_PER_US;
    int len = snprintf(line, sizeof line, "%4" PRIu64 ".%06" PRIu64 " %c %-8.64s ", us / 1000000,
                       us % 1000000, mark, host ? host->name : "-");
    vsnprintf(line + len, sizeof line - (size_t)len, format, arguments);
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = '?';
    sim->options.trace(sim->options.arg, line);
}

void sim_trace(weir_sim *sim, const weir_sim_host *host, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(sim, host, ' ', format, arguments);
    va_end(arguments);
}

void sim_trace_fault(weir_sim *sim, const weir_sim_host *host, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(sim, host, FAULT_MARK, format, arguments);
    va_end(arguments);
}

bool sim_line_is_fault(const char *line)
{
    return line[strspn(line, " .0123456789")] == FAULT_MARK;
}

static const weir_sim_host *current_host(void)
{
    weir_loop *loop = weir_loop_current();
    struct network *network = loop ? loop_core(loop)->network : NULL;
    return network && network->resolve == sim_resolve ? CONTAINER_OF(network, weir_sim_host, network) : NULL;
}

void weir_sim_note(weir_sim *sim, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(sim, current_host(), ' ', format, arguments);
    va_end(arguments);
}

void sim_trace_log(void *sim, const char *line)
{
    weir_sim_note(sim, "logs: %s", line);
}

void sim_trace_bytes(const struct sim_socket *socket, const char *verb, const void *data, size_t len)
{
    if (!socket->host->sim->options.trace)
        return;
    char text[4 * SHOWN_BYTES + 1] = "", *end = text;
    for (size_t i = 0; i < MIN(len, SHOWN_BYTES); i++) {
        uint8_t byte = ((const uint8_t *)data)[i];
        if (byte == '\r' || byte == '\n')
            end += sprintf(end, "\\%c", byte == '\r' ? 'r' : 'n');
        else if (byte == '"' || byte == '\\')
            end += sprintf(end, "\\%c", byte);
        else
            end += sprintf(end, byte >= ' ' && byte < 0x7f ? "%c" : "\\x%02x", byte);
    }
    if (len > SHOWN_BYTES)
        SOCKET_TRACE(socket, "%s \"%s\"... (%zu bytes)", verb, text, len);
    else
        SOCKET_TRACE(socket, "%s \"%s\"", verb, text);
}
