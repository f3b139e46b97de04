/* main.c: a broker of MQTT 3.1.1 and 5, with QoS 0 to 2, retained messages, wills and sessions. Try:
 *
 *     mosquitto_sub -p 8888 -t 'home/#' -v
 *     mosquitto_pub -p 8888 -t home/kitchen -m 21.5
 *
 * It keeps everything in memory, and checks no password. Its limits are in broker.h. */
#include "broker.h"
#include "common/example.h"
#include "common/tls_flags.h"

#ifdef WEIR_WITH_WEBSOCKET
#include <weir/http.h>
#include <weir/websocket.h>
#endif

static struct broker broker;
static struct tls_flags tls;
static bool speaks_websocket;

#ifdef WEIR_WITH_WEBSOCKET
static int setup_on_websocket(weir_channel *channel, void *arg)
{
    int err = weir_pipeline_add(channel, weir_websocket_stream());
    return err ? err : broker_setup(channel, arg);
}

static int upgrade(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_websocket_accept(
        ctx, request, &WEIR_WEBSOCKET(.protocols = "mqtt"),
        weir_initializer(&WEIR_INITIALIZER(.setup = setup_on_websocket, .arg = arg)));
}
#endif

static int setup(weir_channel *channel, void *limit)
{
    int err = weir_pipeline_add(channel, weir_connection_guard(limit));
    if (!err)
        err = tls_flags_setup(channel, &tls);
#ifdef WEIR_WITH_WEBSOCKET
    static const weir_http_route route = WEIR_HTTP_ROUTE(.answer = upgrade, .arg = &broker);
    if (!err && speaks_websocket)
        return weir_pipeline_add(channel, weir_http_server_codec(NULL),
                                 weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
#endif
    return err ? err : broker_setup(channel, &broker);
}

int main(int argc, char **argv)
{
    size_t max_clients = 100000;
    const struct flag flags[] = {
        {"max-clients", "N", "Refuse connections beyond this many", .number = &max_clients, .least = 1},
        TLS_FLAGS(&tls),
#ifdef WEIR_WITH_WEBSOCKET
        {"websocket", .help = "Speak MQTT over WebSocket", .on = &speaks_websocket},
#endif
        {0},
    };
    struct example example;
    example_parse(&example, argc, argv, "A broker of MQTT 3.1.1 and 5.", flags);
    tls_flags_load(&tls, NULL);
    example_make_groups(&example);

    weir_connection_limit *limit;
    weir_error error;
    if (weir_connection_limit_new(&WEIR_CONNECTION_LIMIT(.max_connections = max_clients), &limit, &error) ||
        broker_init(&broker, weir_group_loop(example.workers, 0), &error))
        example_fail(&error);
    /* A subscriber's output comes from others, so falling behind is no reason to stop hearing its pings. */
    int status = example_serve(&example,
                               &WEIR_SERVER(.setup = setup, .arg = limit,
                                            .channel = &WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF)));
    broker_destroy(&broker);
    tls_flags_free(&tls);
    weir_connection_limit_free(limit);
    return status;
}
