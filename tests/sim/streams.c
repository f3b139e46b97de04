/* streams.c: the scenarios of the core: echo, framing, files, a proxy and a pool. */
#include "sim/trial.h"

/* Echo */

static int serve_echo(weir_channel *channel, void *trial)
{
    int err = weir_pipeline_add(channel, stream_meddler(trial), stream_meddler(trial));
    return err ? err : trial_add_echo(channel, trial);
}

static int talk_plainly(weir_channel *channel, void *arg)
{
    struct exchange *exchange = arg;
    int err = weir_pipeline_add(channel, stream_meddler(exchange->trial));
    return err ? err : trial_add_talker(channel, exchange);
}

const struct scenario echo_scenario = {.name = "echo",
                                       .server_setup = serve_echo,
                                       .client_setup = talk_plainly,
                                       .end_output = weir_ctx_shutdown};

/* Framing */

static int add_framing(weir_channel *channel, struct trial *trial)
{
    return weir_pipeline_add(channel, stream_meddler(trial),
                             weir_length_decoder(&WEIR_LENGTH_DECODER(.strip_bytes = 4)), meddler(trial),
                             weir_length_prepender(NULL), meddler(trial));
}

static int serve_frames(weir_channel *channel, void *trial)
{
    int err = add_framing(channel, trial);
    return err ? err : trial_add_echo(channel, trial);
}

static int talk_in_frames(weir_channel *channel, void *arg)
{
    struct exchange *exchange = arg;
    int err = add_framing(channel, exchange->trial);
    return err ? err : trial_add_talker(channel, exchange);
}

const struct scenario framing_scenario = {.name = "framing",
                                          .server_setup = serve_frames,
                                          .client_setup = talk_in_frames,
                                          .end_output = weir_ctx_shutdown,
                                          .keeps_boundaries = true};

/* Files and sources, under a rate limit */

static int talk_from_files(weir_channel *channel, void *arg)
{
    struct exchange *exchange = arg;
    struct trial *trial = exchange->trial;
    size_t rate = trial->sim ? (size_t)50000 << trial_random(trial, 8) : (size_t)1 << 30;
    int err = weir_pipeline_add(
        channel, stream_meddler(trial),
        weir_rate_limit(&WEIR_RATE(.read_bytes_per_second = rate, .write_bytes_per_second = rate)),
        meddler(trial), weir_chunked_writer(&WEIR_CHUNKED_WRITER(.chunk_bytes = 3000)));
    return err ? err : trial_add_talker(channel, exchange);
}

static int send_from_source(weir_ctx *ctx, weir_bytes piece)
{
    const struct exchange *exchange = weir_ctx_arg(ctx);
    /* A source counts for nothing while it waits, so only a short stream may be queued as sources. */
    if (exchange->sent > 30000 || trial_random(exchange->trial, 2))
        return send_bytes_or_file(ctx, piece);
    weir_file_range range = exchange_last_range(exchange, piece.len);
    weir_source *source = NULL;
    int err = weir_source_of_file(&range, &source);
    if (!err)
        err = weir_ctx_write(ctx, weir_msg_of_source(source));
    weir_source_release(source);
    return err;
}

const struct scenario files_scenario = {.name = "files",
                                        .open = open_noise,
                                        .server_setup = serve_echo,
                                        .client_setup = talk_from_files,
                                        .send = send_from_source,
                                        .end_output = weir_ctx_shutdown};

/* A proxy */

static const weir_handler dialler;

static int set_up_upstream(weir_channel *channel, void *promise)
{
    return weir_pipeline_add(channel, stream_meddler(((struct promise *)promise)->trial));
}

static void upstream_connected(weir_channel *server, const weir_error *error, void *promise)
{
    struct trial *trial = ((struct promise *)promise)->trial;
    weir_channel *client = promise_keep(promise);
    if (error)
        weir_channel_abort(client, trial_saw(trial, error->code));
    else if (trial_saw(trial, weir_relay(client, server)) == 0)
        weir_pipeline_remove(weir_pipeline_find_handler(client, &dialler));
    weir_channel_release(client);
}

static int dial(weir_ctx *ctx)
{
    struct trial *trial = weir_ctx_arg(ctx);
    struct promise *promise =
        promise_make(trial, "the proxy's `done`", weir_channel_retain(weir_ctx_channel(ctx)));
    weir_client_options options = trial_client_options(trial, set_up_upstream, promise);
    options.address = trial->server_address;
    options.loop = weir_ctx_loop(ctx);
    options.done = upstream_connected;
    weir_ctx_pause(ctx);
    int err = weir_connect(&options, weir_ctx_state(ctx), NULL);
    if (err)
        weir_channel_release(promise_keep(promise));
    return trial_saw(trial, err);
}

static void stop_dialling(weir_ctx *ctx)
{
    weir_attempt **attempt = weir_ctx_state(ctx);
    weir_attempt_cancel(*attempt);
    weir_attempt_release(*attempt);
}

static const weir_handler dialler = WEIR_HANDLER(.name = "dialler", .state_size = sizeof(weir_attempt *),
                                                 .active = dial, .removed = stop_dialling);

static int serve_proxy(weir_channel *channel, void *trial)
{
    return weir_pipeline_add(channel, stream_meddler(trial), weir_stage_of(&dialler, trial));
}

const struct scenario proxy_scenario = {.name = "proxy",
                                        .server_setup = serve_echo,
                                        .proxy_setup = serve_proxy,
                                        .client_setup = talk_plainly,
                                        .end_output = weir_ctx_shutdown};

/* A pool, with fewer connections than a wave has exchanges */

static int set_up_pooled(weir_channel *channel, void *promise)
{
    return weir_pipeline_add(channel, stream_meddler(((struct promise *)promise)->trial));
}

static void pool_closed(void *promise)
{
    struct trial *trial = ((struct promise *)promise)->trial;
    trial_hold(trial);
    promise_keep(promise);
}

static int open_pool(struct trial *trial)
{
    struct promise *promise = promise_make(trial, "the pool's `closed`", NULL);
    trial_let_go(trial); /* an empty pool counts as idle */
    weir_client_options client = trial_client_options(trial, set_up_pooled, promise);
    weir_client_pool *pool = NULL;
    int err = weir_client_pool_new(
        &WEIR_CLIENT_POOL(.client = &client, .max_connections = TRIAL_WAVE - 1, .closed = pool_closed,
                          .acquire_timeout_ms = 600000,
                          .backoff = trial->sim && trial_random(trial, 2) ? &WEIR_BACKOFF() : NULL),
        &pool, NULL);
    if (err)
        pool_closed(promise);
    trial->client = pool;
    return err;
}

static void close_pool(struct trial *trial)
{
    weir_client_pool_free(trial->client);
}

static void acquired(weir_channel *channel, const weir_error *error, void *promise)
{
    struct exchange *exchange = promise_keep(promise);
    int err = error ? error->code : 0;
    if (channel) {
        trial_check(exchange->trial, !weir_pipeline_find(channel, "talker"), "a connection was lent twice");
        trial_check(exchange->trial, weir_channel_is_open(channel), "a closed connection was lent");
        if ((err = trial_add_talker(channel, exchange)))
            weir_channel_abort(channel, err);
    }
    exchange_end(exchange, err);
}

static int acquire(struct exchange *exchange)
{
    struct promise *promise = promise_make(exchange->trial, "an acquire's `done`", exchange);
    int err = weir_client_pool_acquire(exchange->trial->client, acquired, promise, &exchange->attempt);
    if (err)
        promise_keep(promise);
    else
        exchange_hold(exchange);
    return err;
}

static int give_back(weir_ctx *ctx)
{
    int err = weir_pipeline_remove(ctx);
    weir_client_pool_give_back(weir_ctx_channel(ctx));
    return err;
}

const struct scenario pool_scenario = {.name = "pool",
                                       .server_setup = serve_echo,
                                       .boot_client = open_pool,
                                       .halt_client = close_pool,
                                       .begin = acquire,
                                       .finish = give_back};
