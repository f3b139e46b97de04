/* io.c: the names of the I/O models, and the choice among them. */
#include "support/util.h"
#include "transport/models.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <weir/base/log.h>

#define SPACES " \t\r\n"

static const char *const names[] = {
    [WEIR_IO_DEFAULT] = "default",   [WEIR_IO_AUTO] = "auto",         [WEIR_IO_EPOLL] = "epoll",
    [WEIR_IO_EPOLL_LT] = "epoll-lt", [WEIR_IO_URING] = "io_uring",    [WEIR_IO_POLL] = "poll",
    [WEIR_IO_SIM] = "sim",           [WEIR_IO_EMBEDDED] = "embedded",
};

static bool is_blank(const char *text)
{
    return text[strspn(text, SPACES)] == '\0';
}

int weir_io_parse(const char *name, weir_io *io, weir_error *error)
{
    const char *word = name ? name + strspn(name, SPACES) : "";
    for (weir_io candidate = WEIR_IO_AUTO; candidate <= WEIR_IO_POLL; candidate++) {
        size_t len = strlen(names[candidate]);
        if (strncasecmp(word, names[candidate], len) == 0 && is_blank(word + len)) {
            *io = candidate;
            return 0;
        }
    }
    return weir_error_set(error, WEIR_EINVAL,
                          "I/O model \"%.64s\" is none of auto, epoll, epoll-lt, io_uring and poll", word);
}

const char *weir_io_name(weir_io io)
{
    return (size_t)io < COUNT_OF(names) ? names[io] : "unknown";
}

static int read_environment(weir_io *io, weir_error *error)
{
    const char *name = getenv("WEIR_IO");
    *io = WEIR_IO_AUTO;
    int err = name && !is_blank(name) ? weir_io_parse(name, io, error) : 0;
    if (err)
        weir_error_prefix(error, "WEIR_IO");
    return err;
}

static int new_of_model(weir_io io, const struct transport_options *options, struct transport **transport,
                        weir_error *error)
{
    struct transport_options settled = *options;
    settled.io = io;
    switch (io) {
    case WEIR_IO_EPOLL:
    case WEIR_IO_EPOLL_LT:
        return epoll_transport_new(&settled, transport, error);
    case WEIR_IO_POLL:
        return poll_transport_new(&settled, transport, error);
    case WEIR_IO_AUTO:
    case WEIR_IO_URING:
#ifdef WEIR_WITH_URING
        return uring_transport_new(&settled, transport, error);
#else
        return weir_error_set(error, WEIR_ENOTSUP, "use io_uring in a build without liburing");
#endif
    default:
        return weir_error_set(error, WEIR_EINVAL, "use I/O model \"%s\"", weir_io_name(io));
    }
}

int transport_new(const struct transport_options *options, struct transport **transport, weir_error *error)
{
    weir_io io = options->io;
    int err = io == WEIR_IO_DEFAULT ? read_environment(&io, error) : 0;
    if (err)
        return err;
    /* A ring is a poor guest: it may be slow to wake a foreign loop, and its end interrupts its thread. */
    if (io == WEIR_IO_AUTO && options->shares_thread)
        io = WEIR_IO_EPOLL;
    if (io == WEIR_IO_AUTO) {
        weir_error reason;
        if (new_of_model(WEIR_IO_AUTO, options, transport, &reason) == 0)
            return 0;
        weir_log(WEIR_LOG_INFO, "using epoll: %s", reason.message);
        io = WEIR_IO_EPOLL;
    }
    return new_of_model(io, options, transport, error);
}

int weir_io_probe(weir_io io, weir_error *error)
{
    struct transport *transport;
    int err = transport_new(&(struct transport_options){.io = io}, &transport, error);
    if (!err)
        transport->ops->destroy(transport);
    return err;
}
