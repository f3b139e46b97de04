/* client.c: a client's options and its life. */
#include "http/client/origin.h"

#include <weir/base/memory.h>
#include <weir/loop/slot.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

const weir_msg_type weir_http_stream_limit_event =
    WEIR_MSG_TYPE(.name = "HTTP stream limit", .plain_size = sizeof(size_t));
const weir_msg_type weir_http_probe_event = WEIR_MSG_TYPE(.name = "HTTP probe");
const weir_msg_type weir_http_fallback_event = WEIR_MSG_TYPE(.name = "HTTP fallback");

void http_client_release(weir_http_client *client)
{
    if (atomic_fetch_sub(&client->references, 1) > 1)
        return;
#ifdef WEIR_WITH_TLS
    weir_tls_config_release(client->options.tls);
#endif
    http_proxies_destroy(&client->proxies);
    http_alternative_forget_all(&client->alternatives);
    weir_free(client->origins.buckets);
    weir_free(client);
}

static bool is_whole(const weir_http_multiplexer *multiplexer)
{
    return multiplexer->alpn && multiplexer->start && multiplexer->open_stream;
}

/* Returns what is wrong with the options, or NULL. */
static const char *read_options(weir_http_client *client, const weir_http_client_options *given)
{
    weir_http_client_options *options = &client->options;
    if (weir_options_copy(options, sizeof *options, given) ||
        weir_options_copy(&client->codec, sizeof client->codec, options->codec) ||
        weir_options_copy(&client->resolver, sizeof client->resolver, options->resolver) ||
        weir_options_copy(&client->socket, sizeof client->socket, options->socket) ||
        weir_options_copy(&client->multiplexer, sizeof client->multiplexer, options->multiplexer) ||
        weir_options_copy(&client->http3, sizeof client->http3, options->http3))
        return "some options were not made by their macro";
    if ((options->multiplexer && !is_whole(&client->multiplexer)) ||
        (options->http3 && !is_whole(&client->http3.multiplexer)))
        return "a multiplexer needs `alpn`, `start` and `open_stream`";
    if (options->http3 && !client->http3.connect)
        return "`http3` needs `connect`";
    if (options->http3_first && !options->http3)
        return "`http3_first` needs `http3`";
    if (options->prior_knowledge && !options->multiplexer)
        return "`prior_knowledge` needs a `multiplexer`";

    options->codec = options->codec ? &client->codec : NULL;
    options->resolver = options->resolver ? &client->resolver : NULL;
    options->socket = &client->socket;
    options->multiplexer = options->multiplexer ? &client->multiplexer : NULL;
    options->http3 = options->http3 ? &client->http3 : NULL;
    options->max_connections = options->max_connections ? options->max_connections : 64;
    options->max_waiters = options->max_waiters ? options->max_waiters : 1024;
    options->connect_timeout_ms = options->connect_timeout_ms ? options->connect_timeout_ms : 30 * 1000;
    options->silence_timeout_ms = options->silence_timeout_ms ? options->silence_timeout_ms : 60 * 1000;
    options->idle_timeout_ms = options->idle_timeout_ms ? options->idle_timeout_ms : 60 * 1000;
    if (!options->probe_timeout_ms)
        options->probe_timeout_ms = MAX(1, MIN(10 * 1000, options->silence_timeout_ms / 4));
    return NULL;
}

const char *http_client_options_fault(const weir_http_client_options *options)
{
    return read_options(&(weir_http_client){0}, options);
}

int weir_http_client_new(const weir_http_client_options *options, weir_http_client **made, weir_error *error)
{
    weir_http_client *client = weir_calloc(1, sizeof *client);
    if (!client)
        return weir_error_set(error, WEIR_ENOMEM, "make an HTTP client");
    const char *fault = read_options(client, options);
    weir_http_client_options *own = &client->options;
    if (!fault && !own->loop)
        own->loop = own->group ? weir_group_next(own->group) : weir_loop_current();
    if (!fault && !own->loop)
        fault = "it needs a `loop` or a `group`";
    int err = fault ? weir_error_set(error, WEIR_EINVAL, "make an HTTP client: %s", fault)
                    : http_proxies_init(&client->proxies, &client->options, error);
    if (err) {
        weir_free(client);
        return err;
    }
    client->options.proxy = client->options.no_proxy = NULL; /* The caller's text may go. */
#ifdef WEIR_WITH_TLS
    weir_tls_config_retain(client->options.tls);
#endif
    atomic_init(&client->references, 1);
    *made = client;
    return 0;
}

void http_client_close(weir_http_client *client)
{
    client->closed = true;
    for (size_t i = 0; i < client->origins.bucket_count; i++)
        while (!LIST_EMPTY(&client->origins.buckets[i]))
            http_origin_shut(LIST_FIRST(&client->origins.buckets[i]));
    http_client_release(client);
}

static void close_client(void *client, int status)
{
    http_client_close(client);
}

void weir_http_client_free(weir_http_client *client)
{
    /* If the loop cannot be told, origins still go as their connections expire, and the last frees this. */
    if (client && weir_loop_post(client->options.loop, close_client, client))
        http_client_release(client);
}

static void close_default(void *client)
{
    http_client_close(client);
}

weir_http_client *weir_http_default_client(weir_loop *loop)
{
    static const weir_loop_slot slot = WEIR_LOOP_SLOT(.release = close_default);
    if (!weir_loop_is_current(loop))
        return NULL;
    weir_http_client *client = weir_loop_slot_get(loop, &slot);
    if (client || weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = loop), &client, NULL))
        return client;
    if (weir_loop_slot_set(loop, &slot, client) == 0)
        return client;
    http_client_close(client);
    return NULL;
}

weir_loop *weir_http_client_loop(const weir_http_client *client)
{
    return client->options.loop;
}
