/* generator.h: opens connections to an echo server, sends on them and checks every reply.
 * The first fault ends the run. Every call is for the main thread. */
#ifndef TOOLS_GENERATOR_H
#define TOOLS_GENERATOR_H

#include "encryption.h"
#include "histogram.h"

#include <weir/weir.h>

struct plan {
    char host[256]; /* as typed; or the whole of a Unix address, and then there are no ports */
    unsigned first_port, ports;
    const char *local_address; /* or NULL */
    size_t connections, message_bytes;
    uint64_t timeout_ms;
    bool idle;
    struct encryption encryption;
};

struct generator;

/* `plan` and `group` are borrowed until generator_free. Returns NULL if memory is short. */
struct generator *generator_new(const struct plan *plan, weir_group *group);

/* Begins to connect. Each connection makes one exchange, and then waits. */
void generator_connect(struct generator *generator);

/* Makes every connection send again as soon as it has its reply. Only these exchanges are then measured. */
void generator_begin_sending(struct generator *generator);
void generator_stop_sending(struct generator *generator);

/* Ends the run, with no fault. It is a weir_signal_callback, for any thread. */
void generator_interrupt(void *generator, int signo);

enum milestone { ALL_CONNECTED, ALL_ANSWERED /* after generator_stop_sending */, RUN_ENDED, MILESTONES };

/* Returns whether the milestone was reached, or the run has ended, within `timeout_ms`. */
bool generator_wait(struct generator *generator, enum milestone milestone, uint64_t timeout_ms);

/* So far. A connection counts once its first reply is checked. */
size_t generator_connected(const struct generator *generator);
uint64_t generator_exchanges(const struct generator *generator);

/* Closes the connections and stops the group. Gives the latencies, and returns the fault or NULL. */
const char *generator_finish(struct generator *generator, struct histogram *latencies_ns);

void generator_free(struct generator *generator);

/* Real time: a loop's clock is read once a turn, which would hide the wait behind other replies. */
uint64_t precise_now_ns(void);

#endif
