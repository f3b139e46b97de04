/* session.c: the codec's handler: its timer, and the ways in which a connection ends (RFC 6455, 7).
 * The peer's close frame is the end of input, and closing the channel answers it, so answers go first. */
#include "websocket/session.h"
#include "support/util.h"

#include <weir/base/memory.h>
#include <weir/channel/channel.h>
#include <weir/channel/pipeline.h>

struct settings session_settings(const weir_websocket_options *options, bool client)
{
    return (struct settings){
        .max_message_bytes = options->max_message_bytes ? options->max_message_bytes : 16 << 20,
        .min_deflate_bytes = options->min_deflate_bytes ? options->min_deflate_bytes : 64,
        .message_timeout_ms = options->message_timeout_ms ? options->message_timeout_ms : 60000,
        .close_timeout_ms = options->close_timeout_ms ? options->close_timeout_ms : 5000,
        .ping_interval_ms = options->ping_interval_ms ? options->ping_interval_ms : WEIR_UNLIMITED,
        .client = client,
        .fragments = options->fragments,
    };
}

static void stop_input(struct session *session)
{
    session->input_over = true;
    weir_buf_release(&session->gathered);
}

int session_fail(weir_ctx *ctx, uint16_t close_code, int code, const char *why)
{
    stop_input(weir_ctx_state(ctx));
    output_close(ctx, close_code, weir_bytes_of_text(why));
    weir_ctx_stop_timer(ctx);
    weir_ctx_report(ctx, code, "WebSocket: %s", why);
    weir_ctx_close(ctx);
    return 0;
}

/* The peer cannot answer a frame that is still behind other output, so that output's progress counts as life.
 */
static uint64_t answer_time_left(weir_ctx *ctx, uint64_t since_ms, uint64_t wait_ms)
{
    struct session *session = weir_ctx_state(ctx);
    return weir_peer_wait_check(&session->answer, weir_ctx_channel(ctx), since_ms, wait_ms);
}

/* Comes before the question is written, which is then no part of the output that is ahead of it. */
static uint64_t await_answer(weir_ctx *ctx, uint64_t wait_ms)
{
    struct session *session = weir_ctx_state(ctx);
    session->asked_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    session->answer = (weir_peer_wait){0};
    return answer_time_left(ctx, session->asked_ms, wait_ms);
}

void session_await_close(weir_ctx *ctx)
{
    const struct session *session = weir_ctx_state(ctx);
    weir_ctx_start_timer(ctx, await_answer(ctx, session->settings.close_timeout_ms));
}

int session_take_close(weir_ctx *ctx, const weir_websocket_message *close)
{
    struct session *session = weir_ctx_state(ctx);
    session->close_received = true;
    session->farewell = close->code;
    session->input_over = true;
    if (!session->close_sent)
        session_await_close(ctx);
    weir_ctx_fire_event(ctx, weir_msg_of(&weir_websocket_type, close));
    return weir_ctx_fire_input_end(ctx);
}

static int say_farewell(weir_ctx *ctx)
{
    const struct session *session = weir_ctx_state(ctx);
    uint16_t code = session->farewell;
    if (!session->close_received && weir_channel_close_reason(weir_ctx_channel(ctx)))
        code = WEIR_WEBSOCKET_INTERNAL_ERROR;
    return session->farewell == WEIR_WEBSOCKET_ABNORMAL ? 0 : output_close(ctx, code, weir_bytes_of(NULL, 0));
}

/* The close frame ends the output, in place of a FIN. */
static int shut_down_now(weir_ctx *ctx)
{
    int err = say_farewell(ctx);
    return err ? err : weir_ctx_flush(ctx);
}

static int close_now(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    session->close_asked = true;
    int err = say_farewell(ctx);
    /* The server closes TCP first, so that TIME_WAIT is its own (7.1.1). */
    if (!err && session->settings.client && session->close_received && !session->peer_gone)
        return weir_ctx_flush(ctx);
    weir_ctx_stop_timer(ctx);
    return weir_ctx_close(ctx);
}

static int shut_down(weir_ctx *ctx)
{
    return output_end(ctx, shut_down_now);
}

static int close_connection(weir_ctx *ctx)
{
    return output_end(ctx, close_now);
}

static int input_end(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    session->peer_gone = true;
    if (session->input_over)
        return session->close_asked ? weir_ctx_close(ctx) : 0;
    stop_input(session);
    session->farewell = WEIR_WEBSOCKET_ABNORMAL;
    weir_ctx_stop_timer(ctx);
    weir_ctx_fire_event(
        ctx, weir_msg_of(&weir_websocket_type, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_CLOSE,
                                                                       .code = WEIR_WEBSOCKET_ABNORMAL)));
    return weir_ctx_fire_input_end(ctx);
}

static int event(weir_ctx *ctx, weir_msg news)
{
    struct session *session = weir_ctx_state(ctx);
    if (news.type == &weir_drain_event && !session->input_over)
        session->farewell = WEIR_WEBSOCKET_GOING_AWAY;
    return weir_ctx_fire_event(ctx, news);
}

static int error(weir_ctx *ctx, const weir_error *cause)
{
    /* The close frame, or its absence, tells all that TLS's close_notify would have. */
    return cause->code == WEIR_ETRUNCATED ? input_end(ctx) : weir_ctx_fire_error(ctx, cause);
}

/* What is left of a wait of `wait_ms` that began at `since_ms`. */
static uint64_t time_left(uint64_t now_ms, uint64_t since_ms, uint64_t wait_ms)
{
    return wait_ms == WEIR_UNLIMITED ? wait_ms : wait_ms - MIN(now_ms - since_ms, wait_ms);
}

static uint64_t message_time_left(const struct session *session, uint64_t now_ms)
{
    return time_left(now_ms, session->heard_ms,
                     session->unfinished ? session->settings.message_timeout_ms : WEIR_UNLIMITED);
}

static uint64_t ping_time_left(weir_ctx *ctx, const struct session *session, uint64_t now_ms)
{
    uint64_t since_ms = MAX(session->heard_ms, session->asked_ms),
             wait_ms = session->settings.ping_interval_ms;
    return session->pinged ? answer_time_left(ctx, since_ms, wait_ms) : time_left(now_ms, since_ms, wait_ms);
}

/* Input only notes the time. The timer may then fire early, and starts itself again. */
static void start_timer(weir_ctx *ctx, struct session *session, uint64_t now_ms)
{
    session->timing_message = session->unfinished;
    weir_ctx_start_timer(ctx, MIN(message_time_left(session, now_ms), ping_time_left(ctx, session, now_ms)));
}

void session_heard(weir_ctx *ctx, struct session *session)
{
    session->heard_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    session->pinged = false;
    if (session->unfinished && !session->timing_message && !session->close_sent && !session->input_over)
        start_timer(ctx, session, session->heard_ms);
}

/* A peer that is not being read cannot be blamed for silence. */
static int restart_silence(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    session->heard_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    return 0;
}

static int resume(weir_ctx *ctx)
{
    restart_silence(ctx);
    return output_resume(ctx);
}

/* The wait for an answer begins anew when the output ahead of the question has gone. */
static int writability(weir_ctx *ctx)
{
    const struct session *session = weir_ctx_state(ctx);
    if (session->close_sent && !session->input_over && !session->close_asked)
        session_await_close(ctx);
    return restart_silence(ctx);
}

static int active(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    session->heard_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    start_timer(ctx, session, session->heard_ms);
    return 0;
}

static int ping(weir_ctx *ctx, struct session *session)
{
    session->pinged = true;
    await_answer(ctx, session->settings.ping_interval_ms);
    int err = output_control(ctx, WEIR_WEBSOCKET_PING, weir_bytes_of(NULL, 0));
    return err ? err : weir_ctx_flush(ctx);
}

static int check_closing(weir_ctx *ctx, struct session *session, bool backed_up)
{
    uint64_t left_ms = answer_time_left(ctx, session->asked_ms, session->settings.close_timeout_ms);
    if (left_ms) {
        weir_ctx_start_timer(ctx, left_ms);
    } else if (session->input_over) {
        say_farewell(ctx);
        weir_ctx_stop_timer(ctx);
        return weir_ctx_close(ctx);
    } else if (backed_up) {
        session_await_close(ctx);
    } else {
        return session_fail(ctx, 0, WEIR_ETIMEDOUT, "the close frame was not answered");
    }
    return 0;
}

static int timer(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    /* Output that is backed up may pause reading, and the channel's stall timeout bounds it. */
    bool backed_up = !weir_channel_is_writable(weir_ctx_channel(ctx));
    if (session->input_over || session->close_sent)
        return check_closing(ctx, session, backed_up);

    uint64_t now_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    if (backed_up || weir_ctx_is_paused(ctx))
        session->heard_ms = now_ms;
    if (message_time_left(session, now_ms) == 0)
        return session_fail(ctx, WEIR_WEBSOCKET_POLICY_VIOLATION, WEIR_ETIMEDOUT,
                            "a message was left unfinished");
    bool ping_due = ping_time_left(ctx, session, now_ms) == 0;
    if (ping_due && session->pinged)
        return session_fail(ctx, WEIR_WEBSOCKET_INTERNAL_ERROR, WEIR_ETIMEDOUT, "a ping was not answered");
    int err = ping_due ? ping(ctx, session) : 0;
    start_timer(ctx, session, now_ms);
    return err;
}

/* With manual_flush, no other handler would flush a frame that it knows nothing of. */
static int read_complete(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    if (!session->flush_due)
        return 0;
    session->flush_due = false;
    return weir_ctx_flush(ctx);
}

static int added(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    const struct session_start *start = weir_ctx_arg(ctx);
    session->settings = start->settings;
    session->compression.terms = start->terms;
    session->gathered = session->packed = weir_buf_in(weir_ctx_pool(ctx));
    session->backlog.encoder = &output_encoder;
    session->farewell = WEIR_WEBSOCKET_NORMAL;
    if (start->protocol.len == 0)
        return 0;
    session->protocol = weir_calloc(start->protocol.len + 1, 1);
    if (!session->protocol)
        return WEIR_ENOMEM;
    memcpy(session->protocol, start->protocol.data, start->protocol.len);
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    weir_buf_release(&session->gathered);
    weir_buf_release(&session->packed);
    weir_msg_queue_clear(&session->backlog.queue);
    compression_release(&session->compression);
    weir_free(session->protocol);
}

static const weir_handler handler =
    WEIR_HANDLER(.name = "websocket", .state_size = sizeof(struct session), .added = added, .active = active,
                 .read_complete = read_complete, .writability = writability, .resume = resume, .timer = timer,
                 .removed = removed, .decode = input_decode, .input_end = input_end, .event = event,
                 .error = error, .write = output_write, .flush = output_flush, .shutdown = shut_down,
                 .close = close_connection);

weir_stage session_stage(const struct session_start *start)
{
    return weir_stage_of(&handler, start);
}

const char *weir_websocket_protocol(weir_channel *channel)
{
    const struct session *session = weir_pipeline_find_state(channel, &handler);
    return session && session->protocol ? session->protocol : "";
}
