/* serve.c: weir_http3_serve, which runs a QUIC server beside weir_serve's, and tells the clients of that so.
 */
#include "support/util.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>
#include <weir/http3.h>
#include <weir/weir.h>

enum { PORT_RETRY_MS = 50, MOST_PORTS_TRIED = 100 };

struct serving {
    weir_server_options tcp; /* As the caller gave them, with a group. */
    weir_http3_options http3;
    weir_address address;
    weir_server *tcp_server;
    atomic_bool must_reserve; /* The kernel chooses the port, and no listener has yet seen which. */
    int reservation;          /* A socket that holds the UDP port until QUIC takes it, or -1. */
    weir_quic_server *quic;
    weir_timer *retry; /* While the port is awaited. */
    weir_error error;
    char alt_svc[sizeof "h3=\":65535\""];
    atomic_bool is_announced; /* `alt_svc` is filled. A connection may be accepted before that. */
};

static int set_up_tcp(weir_channel *channel, void *arg)
{
    struct serving *serving = arg;
    int err = atomic_load(&serving->is_announced)
                  ? weir_channel_set_attribute(channel, weir_http_alt_svc_attribute(), serving->alt_svc)
                  : 0;
    return err ? err
               : weir_pipeline_build(channel, serving->tcp.setup, serving->tcp.handler, serving->tcp.arg,
                                     NULL);
}

/* The number that the kernel chose for TCP may be taken in UDP. */
static int reserve_port(struct serving *serving, weir_channel *listener)
{
    weir_address address;
    int err = weir_channel_local_address(listener, &address);
    if (err)
        return err;
    serving->reservation = socket(address.as.any.sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    return serving->reservation < 0 || bind(serving->reservation, &address.as.any, address.len) ? -errno : 0;
}

static void end_reservation(struct serving *serving)
{
    if (serving->reservation >= 0)
        close(serving->reservation);
    serving->reservation = -1;
}

static int set_up_listener(weir_channel *channel, void *arg)
{
    struct serving *serving = arg;
    int err = atomic_exchange(&serving->must_reserve, false) ? reserve_port(serving, channel) : 0;
    return err || !serving->tcp.listener_setup ? err : serving->tcp.listener_setup(channel, serving->tcp.arg);
}

static int set_up_quic(weir_channel *channel, void *arg)
{
    const struct serving *serving = arg;
    int err = weir_server_share_budget(serving->tcp_server, channel);
    for (const weir_attribute_value *shared = serving->tcp.attributes; shared && shared->key && !err;
         shared++)
        if (!shared->key->release) /* The others would be released with the connection. */
            err = weir_channel_set_attribute(channel, shared->key, shared->value);
    return err ? err : weir_pipeline_add(channel, weir_http3_server(&serving->http3));
}

static int start_quic(struct serving *serving, weir_error *error)
{
    int err = weir_quic_server_start(
        &WEIR_QUIC_SERVER(.address = weir_address_text(&serving->address).text, .tls = serving->http3.tls,
                          .alpn = WEIR_HTTP3_ALPN, .workers = serving->tcp.workers, .setup = set_up_quic,
                          .arg = serving, .quic = serving->http3.quic, .channel = serving->tcp.channel),
        &serving->quic, error);
    if (err)
        return err;
    snprintf(serving->alt_svc, sizeof serving->alt_svc, WEIR_HTTP3_ALPN "=\":%u\"",
             weir_address_port(&serving->address));
    atomic_store(&serving->is_announced, true);
    return 0;
}

/* TCP is being served by now, so no failure ends that. */
static void try_port_again(void *arg, int status)
{
    struct serving *serving = arg;
    if (status)
        return;
    weir_error error;
    int err = start_quic(serving, &error);
    if (err == -EADDRINUSE && (serving->retry || weir_timer_new(weir_loop_current(), try_port_again, serving,
                                                                &serving->retry) == 0))
        weir_timer_start(serving->retry, PORT_RETRY_MS, 0);
    else if (err && err != WEIR_ECLOSED)
        weir_log(WEIR_LOG_ERROR, "serve HTTP/3: %s", error.message);
}

/* The port is known only now, if it was left to the kernel or the socket was inherited. */
static void follow_tcp(weir_server *server, void *arg)
{
    struct serving *serving = arg;
    serving->tcp_server = server;
    serving->address = *weir_server_address(server);
    end_reservation(serving);
    weir_error error;
    int err = start_quic(serving, &error);
    if (err == -EADDRINUSE && serving->http3.waits_for_port &&
        (err = weir_loop_post(weir_group_loop(serving->tcp.workers, 0), try_port_again, serving)))
        weir_error_set(&error, err, "wait for the UDP port");
    /* WEIR_ECLOSED: a signal has begun the drain already, which is no failure. */
    if (err && err != WEIR_ECLOSED) {
        serving->error = error;
        weir_group_drain(serving->tcp.workers, 0);
    } else if (serving->tcp.listening) {
        serving->tcp.listening(server, serving->tcp.arg);
    }
}

/* A process that waits for its port has been handed one, whatever it asks for. */
static bool takes_any_port(const struct serving *serving)
{
    weir_address address;
    return serving->tcp.address && !serving->http3.waits_for_port &&
           weir_address_parse(serving->tcp.address, &address, NULL) == 0 &&
           address.as.any.sa_family != AF_UNIX && weir_address_port(&address) == 0;
}

static int run(struct serving *serving, weir_error *error)
{
    weir_server_options tcp = serving->tcp;
    tcp.setup = set_up_tcp;
    tcp.handler = NULL;
    tcp.listener_setup = set_up_listener;
    tcp.listening = follow_tcp;
    tcp.arg = serving;
    bool may_move = takes_any_port(serving);
    int err, tries = 0;
    do {
        atomic_store(&serving->must_reserve, may_move);
        err = weir_serve(&tcp, error);
        end_reservation(serving);
    } while (err == -EADDRINUSE && may_move && ++tries < MOST_PORTS_TRIED);
    weir_timer_free(serving->retry);
    weir_quic_server_free(serving->quic);
    if (err || !serving->error.code)
        return err;
    if (error)
        *error = serving->error;
    return serving->error.code;
}

int weir_http3_serve(const weir_server_options *server, const weir_http3_options *options, weir_error *error)
{
    struct serving serving = {.reservation = -1};
    if (weir_options_copy(&serving.tcp, sizeof serving.tcp, server) ||
        weir_options_copy(&serving.http3, sizeof serving.http3, options))
        return weir_error_set(error, WEIR_EINVAL,
                              "serve HTTP/3: options must come from WEIR_SERVER and WEIR_HTTP3");
    if (!serving.http3.tls || !(serving.http3.setup || serving.http3.handler) ||
        !(serving.tcp.setup || serving.tcp.handler))
        return weir_error_set(error, WEIR_EINVAL,
                              "serve HTTP/3: it needs `tls`, and both servers a `setup` or a `handler`");
    if (serving.tcp.workers)
        return run(&serving, error);
    int err = weir_group_new(NULL, &serving.tcp.workers, error);
    if (!err)
        err = run(&serving, error);
    weir_group_free(serving.tcp.workers);
    return err;
}
