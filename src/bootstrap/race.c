/* race.c: resolves a name and races its addresses, as in RFC 8305 (Happy Eyeballs).
 *
 * A look-up cannot be cancelled and a socket closes later, so a race outlives its result. Once it is over,
 * `target` is NULL, and what is left only gives up its references. */
#include "bootstrap/race.h"

#include "base/list.h"
#include "loop/loop.h"
#include "support/util.h"

#include <stdio.h>
#include <weir/base/memory.h>

enum { MAX_ADDRESSES = 64, MAX_BACKLOG_DELAY_MS = 64, RESOLUTION_DELAY_MS = 50 /* RFC 8305, section 8 */ };

/* One address, and the socket that tries it. */
struct runner {
    struct list node;
    struct race *race;
    struct io_socket socket;
    weir_address address;
    int won_fd; /* once it has connected and is being detached; otherwise -1 */
};

struct race {
    const struct target *target;
    struct transport *transport;
    race_done *done;
    void *arg;
    weir_timer timer; /* starts the next runner, or reports that all have failed */
    struct list waiting, running;
    size_t addresses, references;
    uint64_t backlog_delay_ms;
    int last_family;
    bool resolving, started, won;
    weir_error failure;
};

static void release(struct race *race)
{
    if (--race->references == 0)
        weir_free(race);
}

static void close_runner(struct runner *runner, enum io_close how)
{
    struct transport *transport = runner->race->transport;
    list_remove(&runner->node);
    transport->ops->close(transport, &runner->socket, how);
}

static void drop_runners(struct race *race)
{
    LIST_FOR_EACH (node, &race->running)
        close_runner(CONTAINER_OF(node, struct runner, node), IO_CLOSE);
    LIST_FOR_EACH (node, &race->waiting)
        weir_free(CONTAINER_OF(node, struct runner, node));
    list_init(&race->waiting);
}

static void end(struct race *race)
{
    race->target = NULL;
    timer_destroy(&race->timer);
    drop_runners(race);
}

static void finish(struct race *race, int fd, const weir_address *peer, const weir_error *error)
{
    end(race);
    race->done(race->arg, fd, peer, error);
    release(race);
}

/* The first failure is the best address's, and so the one to tell, unless it only says that this host lacks
 * the address's family. */
static void note_failure(struct race *race, const weir_address *address, int code)
{
    int known = race->failure.code;
    if (known && known != -EAFNOSUPPORT && known != -ENETUNREACH && known != -EADDRNOTAVAIL)
        return;
    race->failure.code = code;
    snprintf(race->failure.message, sizeof race->failure.message, "%s", weir_strerror(code));
    target_blame(race->target, address, &race->failure);
}

static void enter(struct race *race, const weir_address *address)
{
    const weir_address *local = &race->target->local;
    if (race->addresses == MAX_ADDRESSES ||
        (local->len && local->as.any.sa_family != address->as.any.sa_family))
        return;
    struct runner *runner = weir_malloc(sizeof *runner);
    if (!runner) {
        note_failure(race, NULL, WEIR_ENOMEM);
        return;
    }
    *runner = (struct runner){.race = race, .address = *address, .won_fd = -1};
    weir_address_set_port(&runner->address, race->target->endpoint.port);
    list_append(&race->waiting, &runner->node);
    race->addresses++;
}

/* A Unix server whose backlog is full says so at once, where TCP would try again by itself. */
static void wait_for_backlog(struct race *race)
{
    race->addresses = 0;
    enter(race, &race->target->endpoint.address);
    race->backlog_delay_ms = MIN(2 * race->backlog_delay_ms + 1, MAX_BACKLOG_DELAY_MS);
    weir_timer_start(&race->timer, 1 + weir_loop_random(race->target->loop) % race->backlog_delay_ms, 0);
}

/* TCP lets a socket connect to itself, when the kernel picks as its source the very port that is down. */
static bool met_itself(const struct runner *runner)
{
    struct network *network = runner->race->transport->network;
    weir_address local;
    return runner->address.as.any.sa_family != AF_UNIX &&
           network->local_address(network, runner->socket.fd, &local) == 0 &&
           weir_address_equal(&local, &runner->address);
}

static void runner_connected(struct io_socket *socket, int status)
{
    struct runner *runner = CONTAINER_OF(socket, struct runner, socket);
    struct race *race = runner->race;
    if (!status && met_itself(runner))
        status = -ECONNREFUSED;
    if (status == -EAGAIN && runner->address.as.any.sa_family == AF_UNIX) {
        close_runner(runner, IO_CLOSE);
        wait_for_backlog(race);
        return;
    }
    if (status) {
        note_failure(race, &runner->address, status);
        close_runner(runner, IO_RESET);
        weir_timer_start(&race->timer, 0, 0);
        return;
    }
    race->won = true;
    runner->won_fd = socket->fd;
    weir_timer_stop(&race->timer);
    close_runner(runner, IO_DETACH);
    drop_runners(race);
}

static void runner_closed(struct io_socket *socket)
{
    struct runner *runner = CONTAINER_OF(socket, struct runner, socket);
    struct race *race = runner->race;
    if (runner->won_fd >= 0 && race->target) {
        race->references--; /* the owner's lasts until the race has finished */
        finish(race, runner->won_fd, &runner->address, NULL);
    } else {
        if (runner->won_fd >= 0)
            race->transport->network->close(race->transport->network, runner->won_fd);
        release(race);
    }
    weir_free(runner);
}

static const struct io_events runner_events = {
    .kind = IO_STREAM, .connected = runner_connected, .failed = runner_connected, .closed = runner_closed};

static int launch(struct race *race, struct runner *runner)
{
    const struct target *target = race->target;
    struct transport *transport = race->transport;
    struct network *network = transport->network;
    int fd = network->open(network, IO_STREAM, runner->address.as.any.sa_family,
                           target->local.len ? &target->local : NULL, &target->socket);
    if (fd < 0)
        return fd;
    runner->socket = (struct io_socket){.events = &runner_events, .fd = fd};
    int err = transport->ops->attach(transport, &runner->socket);
    if (err) {
        network->close(network, fd);
        return err;
    }
    race->references++;
    list_append(&race->running, &runner->node);
    transport->ops->connect(transport, &runner->socket, &runner->address);
    return 0;
}

/* Families take turns (RFC 8305, section 4). */
static struct runner *take_next(struct race *race)
{
    struct runner *next = NULL;
    LIST_FOR_EACH (node, &race->waiting) {
        struct runner *runner = CONTAINER_OF(node, struct runner, node);
        bool other_family = runner->address.as.any.sa_family != race->last_family;
        if (!next || other_family)
            next = runner;
        if (other_family)
            break;
    }
    if (next) {
        list_remove(&next->node);
        race->last_family = next->address.as.any.sa_family;
    }
    return next;
}

static bool is_lost(const struct race *race)
{
    return !race->resolving && list_is_empty(&race->waiting) && list_is_empty(&race->running);
}

/* Starts one more runner, if there is one that can start. */
static void advance(struct race *race)
{
    for (struct runner *runner; (runner = take_next(race));) {
        int err = launch(race, runner);
        if (!err) {
            race->started = true;
            if (race->resolving || !list_is_empty(&race->waiting))
                weir_timer_start(&race->timer, race->target->race_delay_ms, 0);
            return;
        }
        note_failure(race, &runner->address, err);
        weir_free(runner);
    }
    race->started = false;
    if (is_lost(race))
        weir_timer_start(&race->timer, 0, 0);
}

static void timer_fired(void *arg, int status)
{
    struct race *race = arg;
    if (status)
        target_error(race->target, status, &race->failure);
    if (status || is_lost(race))
        finish(race, -1, NULL, &race->failure);
    else
        advance(race);
}

static void note_no_address(struct race *race, const weir_error *error)
{
    if (error)
        race->failure = *error;
    else
        weir_error_set(&race->failure, WEIR_ERESOLVE, "it has no address%s",
                       race->target->local.len ? " of the local address's family" : "");
    target_blame(race->target, NULL, &race->failure);
}

static void take_answer(struct race *race, const weir_resolution *answer)
{
    bool is_first = race->addresses == 0, has_ipv6 = false;
    race->resolving = answer->more;
    for (size_t i = 0; i < answer->count; i++) {
        enter(race, &answer->addresses[i]);
        has_ipv6 |= answer->addresses[i].as.any.sa_family == AF_INET6;
    }
    if (!answer->more && race->addresses == 0 && !race->failure.code)
        note_no_address(race, answer->error);

    if (is_first && answer->more && !has_ipv6) {
        /* IPv6 gets a moment to catch up, and then goes first (RFC 8305, section 3). */
        race->last_family = AF_INET;
        weir_timer_start(&race->timer, RESOLUTION_DELAY_MS, 0);
    } else if (!race->started) {
        advance(race);
    }
}

static void resolved(void *arg, const weir_resolution *answer)
{
    struct race *race = arg;
    if (race->target && !race->won)
        take_answer(race, answer);
    if (!answer->more)
        release(race);
}

int race_start(const struct target *target, race_done *done, void *arg, struct race **started)
{
    struct race *race = weir_malloc(sizeof *race);
    if (!race)
        return WEIR_ENOMEM;
    *race = (struct race){.target = target, .done = done, .arg = arg, .references = 1};
    race->transport = loop_core(target->loop)->transport;
    list_init(&race->waiting);
    list_init(&race->running);
    int err = timer_init(&race->timer, target->loop, timer_fired, race);
    if (err)
        goto fail;
    if (target_has_name(target)) {
        race->resolving = true;
        race->references++;
        err = target->resolver.resolve(target->resolver.arg, target->loop, target->endpoint.host, resolved,
                                       race);
        if (err) {
            end(race);
            goto fail;
        }
    } else {
        enter(race, &target->endpoint.address);
        advance(race);
    }
    *started = race;
    return 0;
fail:
    weir_free(race);
    return err;
}

void race_abandon(struct race *race, int code, weir_error *error)
{
    if (race->resolving && race->addresses == 0) {
        weir_error_set(error, code, "resolving the name");
        target_blame(race->target, NULL, error);
    } else {
        target_error(race->target, code, error);
    }
    end(race);
    release(race);
}
