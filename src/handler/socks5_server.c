/* socks5_server.c: takes a client through SOCKS5's steps, each of which waits for a whole message. */
#include "handler/socks5.h"
#include "handler/stock.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <weir/base/log.h>
#include <weir/bootstrap/client.h>
#include <weir/channel/pipeline.h>
#include <weir/handler/relay.h>
#include <weir/handler/socks5_server.h>

enum { DEFAULT_HANDSHAKE_TIMEOUT_MS = 10000 };

struct server {
    weir_socks5_server_options options;
    weir_attempt *attempt;
    enum { AWAIT_GREETING, AWAIT_LOGIN, AWAIT_REQUEST, CONNECTING } step;
};

static const weir_handler handler;

static int send_pair(weir_ctx *ctx, uint8_t version, uint8_t verdict, bool goes_on)
{
    int err = weir_ctx_write_data(ctx, (uint8_t[]){version, verdict}, 2);
    return err || goes_on ? err : weir_ctx_close(ctx);
}

static int send_reply(weir_ctx *ctx, uint8_t code, const weir_address *bound)
{
    uint8_t reply[4 + sizeof(struct in6_addr) + 2] = {VERSION, code};
    uint8_t *end = socks5_put_ip(reply + 3, bound);
    end += weir_number_store(end, WEIR_BE16, weir_address_port(bound));
    return weir_ctx_write_data(ctx, reply, (size_t)(end - reply));
}

static int refuse(weir_ctx *ctx, int cause)
{
    uint8_t code = REPLY_COUNT - 1;
    while (code > REPLY_FAILURE &&
           socks5_reply_error(code) != (cause == WEIR_ERESOLVE ? -EHOSTUNREACH : cause))
        code--;
    if (code == REPLY_FAILURE && cause != WEIR_ECANCELED) /* The reply cannot name this cause. */
        weir_log_limited(WEIR_LOG_WARNING, "SOCKS5 connect: %s", weir_strerror(cause));
    int err = send_reply(ctx, code, &(weir_address){0});
    return err ? err : weir_ctx_close(ctx);
}

static int join(weir_ctx *ctx, weir_channel *target)
{
    weir_address bound = {0};
    weir_channel_local_address(target, &bound);
    int err = send_reply(ctx, REPLY_SUCCESS, &bound);
    if (!err)
        err = weir_relay(weir_ctx_channel(ctx), target);
    /* That ends the pause, and hands on whatever the client sent ahead. */
    return err ? err : weir_pipeline_remove(ctx);
}

static void connected(weir_channel *target, const weir_error *error, void *client)
{
    weir_ctx *ctx = weir_pipeline_find_handler(client, &handler);
    int err = !ctx ? WEIR_ECLOSED : error ? refuse(ctx, error->code) : join(ctx, target);
    if (err && target)
        weir_channel_abort(target, err);
    if (err && ctx)
        weir_channel_abort(client, err);
    weir_channel_release(client);
}

static int connect_to(weir_ctx *ctx, struct server *server, const char *address)
{
    weir_channel *client = weir_ctx_channel(ctx);
    const weir_socks5_server_options *options = &server->options;
    weir_endpoint target;
    /* A host that is called "unix" must not reach a socket in the file system. */
    if (weir_endpoint_parse(address, &target, NULL) || target.address.as.any.sa_family == AF_UNIX)
        return refuse(ctx, -EHOSTUNREACH);
    if (options->permit && !options->permit(client, &target, options->arg))
        return refuse(ctx, -EACCES);
    server->step = CONNECTING;
    weir_ctx_stop_timer(ctx);
    weir_ctx_pause(ctx);
    int err = weir_connect(&WEIR_CLIENT(.address = address, .done = connected, .arg = client,
                                        .loop = weir_ctx_loop(ctx), .resolver = options->resolver,
                                        .timeout_ms = options->connect_timeout_ms, .socket = options->socket),
                           &server->attempt, NULL);
    if (!err)
        weir_channel_retain(client);
    return err ? refuse(ctx, err) : 0;
}

static weir_bytes read_counted(weir_reader *reader)
{
    return weir_reader_bytes(reader, weir_reader_uint(reader, WEIR_BYTE));
}

static int take_request(weir_ctx *ctx, struct server *server, weir_reader *reader, weir_bytes *input)
{
    uint64_t command = weir_reader_uint(reader, WEIR_BYTE);
    weir_reader_uint(reader, WEIR_BYTE);
    uint64_t type = weir_reader_uint(reader, WEIR_BYTE);
    if (!reader->status && type != ADDRESS_IPV4 && type != ADDRESS_IPV6 && type != ADDRESS_NAME)
        return refuse(ctx, -EAFNOSUPPORT);
    weir_bytes host = type == ADDRESS_NAME ? read_counted(reader)
                                           : weir_reader_bytes(reader, type == ADDRESS_IPV4 ? 4 : 16);
    unsigned port = (unsigned)weir_reader_uint(reader, WEIR_BE16);
    if (weir_reader_finish(reader, input))
        return 0;
    if (command != COMMAND_CONNECT)
        return refuse(ctx, WEIR_ENOTSUP);

    char text[UINT8_MAX + 1] = "", address[sizeof text + sizeof "[]:65535"];
    if (type == ADDRESS_NAME)
        weir_bytes_peek(&host, 0, host.len, text);
    else
        inet_ntop(type == ADDRESS_IPV4 ? AF_INET : AF_INET6, host.data, text, sizeof text);
    if (type == ADDRESS_NAME && (!host.len || strcspn(text, " \t\r\n") != host.len))
        return refuse(ctx, -EHOSTUNREACH);
    snprintf(address, sizeof address, strchr(text, ':') ? "[%s]:%u" : "%s:%u", text, port);
    return connect_to(ctx, server, address);
}

static int take_login(weir_ctx *ctx, struct server *server, weir_reader *reader, weir_bytes *input)
{
    const weir_bytes user = read_counted(reader), password = read_counted(reader);
    if (weir_reader_finish(reader, input))
        return 0;
    bool is_right =
        server->options.authenticate(weir_ctx_channel(ctx), &user, &password, server->options.arg);
    server->step = AWAIT_REQUEST;
    return send_pair(ctx, PASSWORD_VERSION, !is_right, is_right);
}

static int take_greeting(weir_ctx *ctx, struct server *server, weir_reader *reader, weir_bytes *input)
{
    const weir_bytes methods = read_counted(reader);
    if (weir_reader_finish(reader, input))
        return 0;
    uint8_t method = server->options.authenticate ? METHOD_PASSWORD : METHOD_NONE;
    bool is_offered = weir_bytes_find_byte(&methods, 0, method) != WEIR_NOT_FOUND;
    server->step = method == METHOD_PASSWORD ? AWAIT_LOGIN : AWAIT_REQUEST;
    return send_pair(ctx, VERSION, is_offered ? method : METHOD_UNACCEPTABLE, is_offered);
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct server *server = weir_ctx_state(ctx);
    weir_reader reader = weir_reader_of(input);
    unsigned version = (unsigned)weir_reader_uint(&reader, WEIR_BYTE);
    if (version != (server->step == AWAIT_LOGIN ? PASSWORD_VERSION : VERSION))
        return weir_ctx_fail(ctx, WEIR_EPROTO, "the client does not speak SOCKS5: it sent byte 0x%02x",
                             version);
    switch (server->step) {
    case AWAIT_GREETING:
        return take_greeting(ctx, server, &reader, input);
    case AWAIT_LOGIN:
        return take_login(ctx, server, &reader, input);
    case AWAIT_REQUEST:
        return take_request(ctx, server, &reader, input);
    case CONNECTING:
        break;
    }
    return 0;
}

/* A client that has asked is served, as a relay outlasts a drain too. */
static int on_event(weir_ctx *ctx, weir_msg event)
{
    bool has_asked = ((struct server *)weir_ctx_state(ctx))->step == CONNECTING;
    return event.type == &weir_drain_event && has_asked ? 0 : weir_ctx_fire_event(ctx, event);
}

static int added(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    return weir_ctx_copy_options(ctx, &server->options, sizeof server->options);
}

static int active(weir_ctx *ctx)
{
    uint64_t timeout_ms = ((struct server *)weir_ctx_state(ctx))->options.handshake_timeout_ms;
    weir_ctx_start_timer(ctx, timeout_ms ? timeout_ms : DEFAULT_HANDSHAKE_TIMEOUT_MS);
    return 0;
}

static int time_out(weir_ctx *ctx)
{
    weir_channel_abort(weir_ctx_channel(ctx), WEIR_ETIMEDOUT);
    return 0;
}

static void removed(weir_ctx *ctx)
{
    weir_attempt *attempt = ((struct server *)weir_ctx_state(ctx))->attempt;
    weir_attempt_cancel(attempt);
    weir_attempt_release(attempt);
}

static const weir_handler handler = WEIR_HANDLER(.name = "socks5_server", .state_size = sizeof(struct server),
                                                 .added = added, .active = active, .timer = time_out,
                                                 .removed = removed, .decode = decode, .event = on_event);

weir_stage weir_socks5_server(const weir_socks5_server_options *options)
{
    return weir_stage_of(&handler, options);
}
