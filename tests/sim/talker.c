/* talker.c: the two ends of an exchange: the handler that sends a stream and checks it, and the echo. */
#include "sim/trial.h"

#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum { HUSH_POLL_MS = 100 };

/* Every exchange sends another part of it. */
static uint8_t noise[TRIAL_STREAM_BYTES + TRIAL_EXCHANGES * 1000];

__attribute__((constructor)) static void make_noise(void)
{
    random_fill(&(struct random){1}, noise, sizeof noise);
}

static size_t number_of(const struct exchange *exchange)
{
    return (size_t)(exchange - exchange->trial->exchanges);
}

weir_bytes exchange_bytes(const struct exchange *exchange, size_t offset, size_t len)
{
    return weir_bytes_of(noise + number_of(exchange) * 1000 + offset, len);
}

static weir_file *noise_file;

int open_noise(struct trial *trial)
{
    if (noise_file)
        return 0;
    int fd = memfd_create("noise", MFD_CLOEXEC);
    return write(fd, noise, sizeof noise) == sizeof noise ? weir_file_adopt(fd, &noise_file, NULL) : -EIO;
}

weir_file_range exchange_last_range(const struct exchange *exchange, size_t len)
{
    const uint8_t *data = exchange_bytes(exchange, exchange->sent - len, len).data;
    return (weir_file_range){noise_file, (uint64_t)(data - noise), len};
}

int send_bytes_or_file(weir_ctx *ctx, weir_bytes piece)
{
    const struct exchange *exchange = weir_ctx_arg(ctx);
    weir_file_range range = exchange_last_range(exchange, piece.len);
    return weir_ctx_write(ctx, trial_random(exchange->trial, 2) ? weir_msg_of_bytes(&piece)
                                                                : weir_msg_of(&weir_file_range_type, &range));
}

/* The offset decides, so that the receiver knows each boundary. */
static weir_bytes piece_at(const struct exchange *exchange, size_t offset)
{
    struct random random = {offset * TRIAL_EXCHANGES + number_of(exchange) + exchange->length};
    size_t len = 1 + random_below(&random, TRIAL_PIECE_BYTES >> (random_below(&random, 4) * 3));
    return exchange_bytes(exchange, offset, MIN(len, exchange->length - offset));
}

void exchange_hold(struct exchange *exchange)
{
    exchange->trial->unanswered += exchange->holds++ == 0;
    exchange->trial->answered = false;
}

void exchange_end(struct exchange *exchange, int err)
{
    struct trial *trial = exchange->trial;
    if (trial_saw(trial, err) && !exchange->error)
        exchange->error = err;
    if (--exchange->holds)
        return;
    trial->answered = --trial->unanswered == 0;
    if (trial->sim)
        weir_sim_note(trial->sim, "exchange %zu ends with %zu of %zu bytes: %s", number_of(exchange),
                      exchange->received, exchange->length, weir_strerror(exchange->error));
}

/* The client's end */

static int talk(weir_ctx *ctx)
{
    struct exchange *exchange = weir_ctx_arg(ctx);
    const struct scenario *scenario = exchange->trial->scenario;
    if (exchange->trial->is_hushed) {
        weir_ctx_start_timer(ctx, HUSH_POLL_MS);
        return 0;
    }
    while (exchange->sent < exchange->length && weir_channel_is_writable(weir_ctx_channel(ctx))) {
        weir_bytes piece = piece_at(exchange, exchange->sent), kept = piece;
        exchange->sent += piece.len;
        /* In a block, a large piece is referenced and not copied. */
        int err = trial_random(exchange->trial, 2) ? weir_bytes_copy(&piece, weir_ctx_pool(ctx), &kept) : 0;
        if (!err)
            err = scenario->send ? scenario->send(ctx, kept) : weir_ctx_write(ctx, weir_msg_of_bytes(&kept));
        weir_bytes_release(&kept);
        if (err)
            return err;
    }
    if (exchange->sent < exchange->length || !exchange->half_closes || exchange->has_ended_output)
        return 0;
    exchange->has_ended_output = true;
    return scenario->end_output(ctx);
}

static int listen_to(weir_ctx *ctx, weir_msg msg)
{
    struct exchange *exchange = weir_ctx_arg(ctx);
    struct trial *trial = exchange->trial;
    const struct scenario *scenario = trial->scenario;
    const weir_bytes *bytes = scenario->payload ? scenario->payload(msg) : weir_msg_bytes(msg);
    if (!bytes)
        return 0;
    size_t at = exchange->received;
    weir_bytes due = scenario->keeps_boundaries
                         ? piece_at(exchange, at)
                         : exchange_bytes(exchange, at, MIN(bytes->len, exchange->sent - at));
    if (!trial_check(trial, weir_bytes_equal(bytes, &due), "exchange %zu read %zu wrong bytes at offset %zu",
                     number_of(exchange), bytes->len, at))
        return 0;
    exchange->received += bytes->len;
    exchange->complete = exchange->received == exchange->length;
    /* After a half-close, it falls to the server to end the exchange. */
    if (!exchange->complete || exchange->half_closes)
        return 0;
    return scenario->finish ? scenario->finish(ctx) : weir_ctx_close(ctx);
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    struct exchange *exchange = weir_ctx_arg(ctx);
    exchange_hold(exchange);
    exchange_end(exchange, error->code);
    return weir_ctx_fire_error(ctx, error);
}

/* A host that stops asks for a clean close, which is no error. */
static int note_drain(weir_ctx *ctx, weir_msg event)
{
    struct exchange *exchange = weir_ctx_arg(ctx);
    if (event.type == &weir_drain_event && !exchange->error)
        exchange->error = WEIR_ECANCELED;
    return weir_ctx_fire_event(ctx, event);
}

static int talker_added(weir_ctx *ctx)
{
    exchange_hold(weir_ctx_arg(ctx));
    return 0;
}

static void talker_removed(weir_ctx *ctx)
{
    exchange_end(weir_ctx_arg(ctx), weir_channel_close_reason(weir_ctx_channel(ctx)));
}

int trial_add_talker(weir_channel *channel, struct exchange *exchange)
{
    static const weir_handler talker =
        WEIR_HANDLER(.name = "talker", .added = talker_added, .active = talk, .writability = talk,
                     .timer = talk, .read = listen_to, .error = note_error, .event = note_drain,
                     .removed = talker_removed);
    return weir_pipeline_add(channel, weir_stage_of(&talker, exchange));
}

static int set_up(weir_channel *channel, void *promise)
{
    struct exchange *exchange = ((struct promise *)promise)->arg;
    return exchange->trial->scenario->client_setup(channel, exchange);
}

static void connected(weir_channel *channel, const weir_error *error, void *promise)
{
    struct exchange *exchange = promise_keep(promise);
    trial_check(exchange->trial, !channel != !error,
                "a connect gave both a channel and an error, or neither");
    exchange_end(exchange, error ? error->code : 0);
}

int exchange_connect(struct exchange *exchange)
{
    struct promise *promise = promise_make(exchange->trial, "a connect's `done`", exchange);
    weir_client_options options = trial_client_options(exchange->trial, set_up, promise);
    options.done = connected;
    int err = weir_connect(&options, &exchange->attempt, NULL);
    if (err)
        promise_keep(promise);
    else
        exchange_hold(exchange);
    return err;
}

/* The server's end */

static int echo(weir_ctx *ctx, weir_msg msg)
{
    const struct scenario *scenario = ((struct trial *)weir_ctx_arg(ctx))->scenario;
    return scenario->payload && !scenario->payload(msg) ? 0 : weir_ctx_write(ctx, msg);
}

int trial_add_echo(weir_channel *channel, struct trial *trial)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "echo", .read = echo);
    int err =
        trial->planted ? weir_pipeline_add(channel, weir_stage_of(trial->planted, trial), meddler(trial)) : 0;
    return err ? err : weir_pipeline_add(channel, weir_stage_of(&handler, trial));
}
