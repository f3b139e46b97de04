/* manual.c: the transport of embedded channels. Whatever needs a descriptor is refused. */
#include "transport/manual/manual.h"
#include "support/util.h"

static uint64_t now_ns(struct network *network)
{
    return CONTAINER_OF(network, struct manual_transport, network)->now_ns;
}

static uint64_t wall_ns(struct network *network)
{
    const uint64_t start_of_2000_ms = UINT64_C(946684800000);
    return start_of_2000_ms * NS_PER_MS + now_ns(network);
}

static uint64_t seed(struct network *network)
{
    (void)network;
    return 1;
}

static int refuse_listen(struct network *network, const weir_address *address,
                         const weir_socket_options *options, int backlog)
{
    (void)network, (void)address, (void)options, (void)backlog;
    return WEIR_ENOTSUP;
}

static int refuse_inherit(struct network *network, int fd, const weir_socket_options *options)
{
    (void)network, (void)fd, (void)options;
    return WEIR_ENOTSUP;
}

static int refuse_open(struct network *network, enum io_kind kind, int family, const weir_address *local,
                       const weir_socket_options *options)
{
    (void)network, (void)kind, (void)family, (void)local, (void)options;
    return WEIR_ENOTSUP;
}

static int know_no_name(struct network *network, const char *name, weir_address found[2])
{
    (void)network, (void)name, (void)found;
    return WEIR_ERESOLVE;
}

static int refuse_watch(struct transport *transport, struct io_watch *watch, unsigned wanted)
{
    (void)transport, (void)watch;
    return wanted ? WEIR_ENOTSUP : 0;
}

static int refuse_descriptor(struct transport *transport)
{
    (void)transport;
    return WEIR_ENOTSUP;
}

static int start(struct transport *transport, weir_error *error)
{
    (void)transport, (void)error;
    return 0;
}

static void do_nothing(struct transport *transport)
{
    (void)transport;
}

static void return_at_once(struct transport *transport, uint64_t timeout_ns)
{
    (void)transport, (void)timeout_ns;
}

static bool dispatch(struct transport *transport, bool expected)
{
    (void)transport, (void)expected;
    return false;
}

static bool prepare_to_sleep(struct transport *transport)
{
    (void)transport;
    return true;
}

void manual_transport_init(struct manual_transport *manual)
{
    static const struct transport_ops ops = {.start = start,
                                             .destroy = do_nothing,
                                             .wait = return_at_once,
                                             .dispatch = dispatch,
                                             .wake = do_nothing,
                                             .prepare_to_sleep = prepare_to_sleep,
                                             .descriptor = refuse_descriptor,
                                             .watch = refuse_watch};
    *manual = (struct manual_transport){
        .transport = {.ops = &ops,
                      .network = &manual->network,
                      .pool = weir_pool_default(),
                      .io = WEIR_IO_EMBEDDED},
        .network = {.now_ns = now_ns,
                    .wall_ns = wall_ns,
                    .seed = seed,
                    .listen = refuse_listen,
                    .inherit = refuse_inherit,
                    .open = refuse_open,
                    .resolve = know_no_name},
        .now_ns = 1000 * NS_PER_MS, /* not 0, which handlers are apt to use for "never" */
    };
}
