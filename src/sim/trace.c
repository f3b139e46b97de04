/* trace.c: the lines of a run's story. Tracing draws no number, so it never changes the story. */
#include "buffer/trace.h"
#include "sim/socket.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 400, SHOWN_BYTES = 40, FAULT_MARK = '!', NAME_BYTES = 80, KNOWN_FUNCTIONS = 61 };

struct name {
    char text[NAME_BYTES];
};

/* A host's only loop goes by the host's name. */
static struct name name_of(const weir_sim_host *host, const struct sim_loop *loop)
{
    struct name name;
    if (loop && loop->host == host && host->loops_made > 1)
        snprintf(name.text, sizeof name.text, "%.64s/%u", host->name, loop->number);
    else
        snprintf(name.text, sizeof name.text, "%.64s", host ? host->name : "-");
    return name;
}

static WEIR_PRINTF(4, 0) void emit(weir_sim *sim, const weir_sim_host *host, char mark, const char *format,
                                   va_list arguments)
{
    if (!sim->options.trace || sim->failure.code)
        return;
    const struct sim_loop *loop = mark == FAULT_MARK ? NULL : sim_loop_of(weir_loop_current());
    char line[LINE_BYTES];
    uint64_t us = (sim->now_ns - SIM_START_NS) / NS_PER_US;
    int len = snprintf(line, sizeof line, "%4" PRIu64 ".%06" PRIu64 " %c %-8s ", us / 1000000, us % 1000000,
                       mark, name_of(host, loop).text);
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

const weir_sim_host *sim_current_host(void)
{
    weir_loop *loop = weir_loop_current();
    struct network *network = loop ? loop_core(loop)->network : NULL;
    return network && network->resolve == sim_resolve ? CONTAINER_OF(network, weir_sim_host, network) : NULL;
}

void weir_sim_note(weir_sim *sim, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit(sim, sim_current_host(), ' ', format, arguments);
    va_end(arguments);
}

/* A channel's id is left out, since ids count across runs and would make a replay read otherwise. */
void sim_trace_log(void *sim, const char *line)
{
    int id_end = 0;
    sscanf(line, "channel %*[0-9]%n", &id_end);
    weir_sim_note(sim, "logs: %s%s", id_end ? "channel" : "", line + id_end);
}

/* A search of the program's file is slow, and a run uses the same few functions all the time. */
static struct name name_of_function(loop_function *function)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct known {
        loop_function *function;
        struct name name;
    } table[KNOWN_FUNCTIONS];
    struct known *known = &table[(uintptr_t)function % KNOWN_FUNCTIONS];
    pthread_mutex_lock(&lock);
    if (known->function != function)
        trace_name_function(function, known->name.text, sizeof known->name.text);
    known->function = function;
    struct name name = known->name;
    pthread_mutex_unlock(&lock);
    return name;
}

/* A loop runs tasks in the order of their posting, so two counts give each the same number. */
void sim_trace_task(weir_loop *loop, enum loop_task_step step, loop_function *function)
{
    struct sim_loop *self = sim_loop_of(loop);
    weir_sim *sim = self->host->sim;
    if (step == LOOP_TASK_POSTED)
        weir_sim_note(sim, "posts %s to %s, as its task %" PRIu64, name_of_function(function).text,
                      name_of(self->host, self).text, ++self->tasks_posted);
    else
        weir_sim_note(sim, "runs task %" PRIu64 ", %s", ++self->tasks_begun, name_of_function(function).text);
}

void sim_trace_job(weir_sim_host *host, loop_function *function)
{
    if (host->sim->options.trace)
        sim_trace(host->sim, host, "runs the job %s", name_of_function(function).text);
}

void sim_trace_bytes(const struct sim_socket *socket, const char *verb, const void *data, size_t len)
{
    weir_sim *sim = socket->host->sim;
    sim->bytes_moved += len;
    if (!sim->options.trace || !sim->options.shows_payloads)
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
