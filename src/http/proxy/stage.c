/* stage.c: the proxy's two handlers. The front one is in the client's pipeline, and the back one in that of
 * the exchange with the upstream. Each writes through the other's context for as long as they are joined. */
#include "http/message/rules.h"
#include "http/proxy/farewell.h"
#include "http/proxy/heads.h"
#include "http/proxy/tries.h"

#include <weir/base/log.h>
#include <weir/channel/fairness.h>
#include <weir/handler/relay.h>

struct front {
    weir_http_proxy_options options;
    struct back *back; /* NULL between requests, and while the rest of one is dropped. */
};

/* Joining and parting */

/* The exchange keeps the request for another try. It is the client's doing, so it counts as the client's. */
static void count_request(const struct back *back)
{
    weir_ctx_set_memory(back->front, http_request_kept_bytes(&back->exchange->request));
}

static void part(struct back *back)
{
    struct front *front = weir_ctx_state(back->front);
    weir_ctx_set_memory(back->front, 0);
    front->back = NULL;
    back->front = NULL;
}

/* That closes the upstream's connection, or resets its stream. */
static void cancel(struct back *back)
{
    part(back);
    weir_channel_abort(weir_ctx_channel(back->ctx), WEIR_ECANCELED);
}

static void reset(void *front, int status)
{
    weir_channel_abort(weir_ctx_channel(front), WEIR_ETRUNCATED);
}

static COLD void refuse(weir_ctx *front, int status, const char *text)
{
    int err = weir_http_reply(front, status, NULL, text);
    if (err && err != WEIR_ECLOSED)
        weir_channel_abort(weir_ctx_channel(front), err);
}

/* Once a response has begun, only a reset can tell the client that it is not whole. */
static COLD void give_up(struct back *back, int status)
{
    weir_ctx *front = back->front;
    cancel(back);
    if (!back->has_responded)
        refuse(front, status, NULL);
    else if (weir_ctx_mark(front, reset, front))
        reset(front, 0);
}

/* Logs an error, which may name the upstream and so is not for the client, and returns its status. */
static COLD int report(const weir_error *error)
{
    int code = error->code;
    weir_log_limited(WEIR_LOG_WARNING, "proxy: %s", error->message);
    if (code == WEIR_EAGAIN || code == WEIR_ENOMEM || code == WEIR_ECANCELED)
        return 503;
    /* WEIR_EINVAL means that a hook or a filter has spoilt a head. */
    return code == WEIR_ETIMEDOUT ? 504 : code == WEIR_EINVAL ? 500 : 502;
}

static COLD int report_failure(int err, const char *doing)
{
    weir_error error;
    weir_error_set(&error, err, "%s", doing);
    return report(&error);
}

static COLD int status_of_hook(int result, const char *hook)
{
    if (result >= 400 && result <= 599)
        return result;
    weir_log_limited(WEIR_LOG_WARNING, "proxy: `%s` failed: %s", hook,
                     result < 0 ? weir_strerror(result) : "its result is no status of an error");
    return 500;
}

/* The upstream's side */

static COLD void note_unwritten(struct back *back, int err)
{
    weir_error error;
    weir_error_set(&error, err, "pass on the response of %s", back->place->member->name);
    if (back->front && err == WEIR_ECLOSED)
        cancel(back);
    else if (back->front)
        give_up(back, report(&error));
}

/* Most responses are too short to fill the client's queue, and are spared the cost of pacing. */
static inline void follow_write(struct back *back, int err)
{
    if (UNLIKELY(!err && back->front && !back->is_paced &&
                 !weir_channel_is_writable(weir_ctx_channel(back->front)))) {
        back->is_paced = true;
        err = weir_channel_pace(weir_ctx_channel(back->ctx), weir_ctx_channel(back->front));
    }
    if (UNLIKELY(err))
        note_unwritten(back, err);
}

/* From here on both channels carry plain bytes. The back handler stays, so that its member counts as busy. */
static COLD void open_tunnel(struct back *back, const weir_http_response *response)
{
    weir_ctx *front = back->front;
    part(back);
    weir_pipeline_remove(front);
    int err = weir_http_has_token(response->fields, "upgrade", "websocket")
                  ? weir_pipeline_add(weir_ctx_channel(front), http_websocket_farewell())
                  : 0;
    if (!err)
        err = weir_relay(weir_ctx_channel(front), weir_ctx_channel(back->ctx));
    if (err) {
        weir_channel_abort(weir_ctx_channel(front), err);
        weir_channel_abort(weir_ctx_channel(back->ctx), err);
    }
}

static inline void write_response(struct back *back, const weir_http_response *response)
{
    if (!response->content_length && !response->bodiless && back->is_plain_get)
        http_event_watch_begin(&back->events, response);
    int err = weir_http_begin_response(back->front, response);
    back->has_responded = !err && response->status >= 200;
    if (UNLIKELY(response->status == 101) && !err && back->front)
        open_tunnel(back, response);
    else
        follow_write(back, err);
}

static NOINLINE void edit_response(struct back *back, const weir_http_proxy_options *options,
                                   weir_http_response *response)
{
    int status = response->status;
    weir_bytes reason = response->reason;
    weir_http_edit edit = {.fields = response->fields};
    int result = options->edit_response(back->front, response, &edit, options->arg);
    response->fields = edit.fields;
    if (response->status != status && response->reason.data == reason.data)
        response->reason = weir_bytes_of(NULL, 0);
    if (!result && response->status != status && MIN(status, response->status) < 200)
        result = WEIR_EINVAL;
    if (back->front && result)
        give_up(back, status_of_hook(result, "edit_response"));
    else if (back->front)
        write_response(back, response);
    weir_http_edit_release(&edit);
}

static void pass_response(struct back *back, const weir_http_response *given)
{
    const struct front *front = weir_ctx_state(back->front);
    http_place_note_answer(back->place);
    count_request(back);
    if (given->status == 100)
        return; /* The client's codec has sent its own. */
    weir_http_response response = *given;
    struct http_rewrite rewrite;
    const struct http_refusal *refusal = http_rewrite_response(&rewrite, &response, back->client_version);
    if (UNLIKELY(refusal)) {
        weir_log_limited(WEIR_LOG_WARNING, "proxy: response of %s: %s", back->place->member->name,
                         refusal->why);
        give_up(back, 502);
    } else if (front->options.edit_response && !http_is_interim(response.status)) {
        edit_response(back, &front->options, &response);
    } else {
        write_response(back, &response);
    }
    http_rewrite_release(&rewrite);
}

static NOINLINE int write_trailers(weir_ctx *to, weir_http_fields trailers)
{
    struct http_rewrite rewrite;
    const struct http_refusal *refusal = http_rewrite_trailers(&rewrite, &trailers);
    int err = !refusal ? weir_http_end(to, &trailers) : refusal->status == 503 ? WEIR_ENOMEM : WEIR_EPROTO;
    http_rewrite_release(&rewrite);
    return err;
}

static inline int write_part(weir_ctx *to, weir_msg msg)
{
    const weir_http_fields *trailers = weir_msg_http_end(msg);
    return trailers && trailers->count ? write_trailers(to, *trailers) : weir_ctx_write(to, msg);
}

static void end_events_if_due(struct back *back)
{
    weir_ctx *front = back->front;
    if (!front || !http_event_watch_is_done(&back->events))
        return;
    cancel(back);
    int err = weir_http_end(front, NULL);
    if (err && err != WEIR_ECLOSED)
        weir_channel_abort(weir_ctx_channel(front), err);
}

static NOINLINE void pass_events(struct back *back, weir_bytes piece)
{
    piece.len = http_event_watch_read(&back->events, &piece);
    follow_write(back, weir_ctx_write(back->front, weir_msg_of_bytes(&piece)));
    end_events_if_due(back);
}

static int read_from_upstream(weir_ctx *ctx, weir_msg msg)
{
    struct back *back = weir_ctx_state(ctx);
    if (!back->front)
        return weir_ctx_fire_read(ctx, msg); /* To the relay. Any other exchange has ended. */
    if (msg.type == &weir_http_response_type) {
        pass_response(back, msg.value);
        return 0;
    }
    if (UNLIKELY(back->events.is_on) && weir_msg_bytes(msg)) {
        pass_events(back, *weir_msg_bytes(msg));
        return 0;
    }
    int err = write_part(back->front, msg);
    if (msg.type != &weir_http_end_type || err || !back->front) {
        follow_write(back, err);
        return 0;
    }
    /* This channel may outlast the request. */
    if (back->paces_front)
        weir_channel_pace(weir_ctx_channel(back->front), NULL);
    if (back->is_paced)
        weir_channel_pace(weir_ctx_channel(ctx), NULL);
    part(back);
    return 0;
}

static bool keep_as_spare(struct http_guide *guide)
{
    struct back *back = CONTAINER_OF(guide, struct back, guide);
    struct http_view *view = back->place->view;
    if (back->front || view->is_closed)
        return false;
    back->spare.channel = weir_ctx_channel(back->ctx);
    LIST_INSERT_HEAD(&view->spares, &back->spare, in_view);
    take_place(back, NULL);
    return true;
}

static int upstream_failed(weir_ctx *ctx, const weir_error *error)
{
    struct back *back = weir_ctx_state(ctx);
    if (!back->front)
        return weir_ctx_fire_error(ctx, error);
    give_up(back, report(error));
    return 0;
}

static int back_added(weir_ctx *ctx)
{
    struct back *back = *(struct back **)weir_ctx_arg(ctx) = weir_ctx_state(ctx);
    back->ctx = ctx;
    back->guide = (struct http_guide){http_tries_may_repeat, http_tries_find_another, keep_as_spare};
    return 0;
}

static void back_removed(weir_ctx *ctx)
{
    struct back *back = weir_ctx_state(ctx);
    if (back->front) /* The exchange was aborted with no error event, as at the deadline of a drain. */
        give_up(back, 503);
    if (back->spare.channel)
        http_spare_unlist(&back->spare);
    take_place(back, NULL);
}

static const weir_handler back_handler =
    WEIR_HANDLER(.name = "http-upstream", .state_size = sizeof(struct back), .added = back_added,
                 .removed = back_removed, .read = read_from_upstream, .error = upstream_failed);

/* The client's side */

static inline struct back *get_back(struct http_view *view, weir_loop *loop, weir_error *error)
{
    for (struct http_spare *spare; (spare = LIST_FIRST(&view->spares));) {
        bool is_open = weir_channel_is_open(spare->channel);
        http_spare_unlist(spare);
        if (is_open)
            return CONTAINER_OF(spare, struct back, spare);
    }
    struct back *back = NULL;
    struct http_exchange *exchange;
    if (http_guided_open(loop, weir_stage_of(&back_handler, &back), &exchange, error))
        return NULL;
    back->exchange = exchange;
    return back;
}

/* Returns 0, or the status that the client is to get. */
static int send_request(weir_ctx *ctx, const weir_http_request *request, weir_http_upstreams *set,
                        const weir_bytes *key)
{
    struct front *front = weir_ctx_state(ctx);
    const weir_http_proxy_options *options = &front->options;
    weir_error error;
    struct http_view *view;
    if (http_view_get(set, weir_ctx_loop(ctx), &view, &error))
        return report(&error);
    struct http_search search;
    search.key = set->options.balance == WEIR_HTTP_CONSISTENT_HASH ? http_hash_text(key) : 0;
    search.tried_count = 0;
    struct http_place *place = find_place(view, &search, &error);
    if (!place && !search.tried_count)
        weir_error_set(&error, WEIR_EAGAIN, "the set of upstreams is empty");
    if (!place)
        return report(&error);

    struct back *back = get_back(view, weir_ctx_loop(ctx), &error);
    if (!back)
        return report(&error);
    take_place(back, place);
    earn_retries(view);
    back->search = search;
    back->tries_left = options->max_tries - 1;
    back->client_version = request->version;
    back->has_responded = back->is_paced = false;
    back->paces_front = !request->bodiless;
    back->is_plain_get = request->bodiless && weir_bytes_equal_text(&request->method, "GET");
    back->events = (struct http_event_watch){0};
    back->front = ctx;
    front->back = back;
    note_upstream(back);
    int err = back->paces_front ? weir_channel_pace(weir_ctx_channel(ctx), weir_ctx_channel(back->ctx)) : 0;
    struct http_destination first = destination_of(place);
    if (!err)
        err = http_guided_start(back->exchange, &back->guide, &first,
                                &WEIR_HTTP_EXCHANGE(.timeout_ms = options->timeout_ms,
                                                    .silence_timeout_ms = options->silence_timeout_ms,
                                                    .max_replay_bytes = options->max_replay_bytes),
                                request);
    if (!err)
        return 0;
    cancel(back);
    weir_error_set(&error, err, "write a request for %s", place->member->name);
    return report(&error);
}

static NOINLINE int edit_and_send(weir_ctx *ctx, weir_http_request *request, weir_http_upstreams *set,
                                  const weir_bytes *key)
{
    const struct front *front = weir_ctx_state(ctx);
    weir_http_edit edit = {.fields = request->fields};
    int result = front->options.edit_request(ctx, request, &edit, front->options.arg);
    request->fields = edit.fields;
    int status = result ? status_of_hook(result, "edit_request") : send_request(ctx, request, set, key);
    weir_http_edit_release(&edit);
    return status;
}

static void pass_request(weir_ctx *ctx, const weir_http_request *given)
{
    const struct front *front = weir_ctx_state(ctx);
    const weir_http_proxy_options *options = &front->options;
    const struct http_caller *caller = http_caller_of(weir_ctx_channel(ctx), given->version);
    if (!caller) {
        refuse(ctx, report_failure(WEIR_ENOMEM, "note a client's address"), NULL);
        return;
    }
    weir_http_upstreams *set = options->upstreams;
    weir_bytes key = weir_bytes_of(caller->host, caller->host_len);
    int status = options->choose ? options->choose(ctx, given, &set, &key, options->arg) : 0;
    if (status || !set) {
        refuse(ctx, status_of_hook(status ? status : WEIR_ENOENT, "choose"), NULL);
        return;
    }
    weir_http_request request = *given;
    struct http_rewrite rewrite;
    const struct http_refusal *refusal =
        http_rewrite_request(&rewrite, &request, options, caller, weir_ctx_loop(ctx));
    status = refusal                 ? refusal->status
             : options->edit_request ? edit_and_send(ctx, &request, set, &key)
                                     : send_request(ctx, &request, set, &key);
    if (status)
        refuse(ctx, status, refusal ? refusal->why : NULL);
    http_rewrite_release(&rewrite);
}

static int read_from_client(weir_ctx *ctx, weir_msg msg)
{
    struct front *front = weir_ctx_state(ctx);
    if (msg.type == &weir_http_whole_request_type)
        return weir_http_split(ctx, msg, read_from_client);
    if (msg.type == &weir_http_request_type) {
        if (front->back) /* An earlier stage has answered the last request. */
            cancel(front->back);
        pass_request(ctx, msg.value);
    } else if (front->back) { /* The upstream may have answered, or failed, without waiting for the rest. */
        int err = write_part(front->back->ctx, msg);
        if (err && err != WEIR_ECLOSED && front->back)
            give_up(front->back, err == WEIR_EPROTO ? 400 : report_failure(err, "pass on a request's body"));
    }
    if (front->back && msg.type != &weir_http_end_type)
        count_request(front->back);
    return 0;
}

static void front_removed(weir_ctx *ctx)
{
    struct front *front = weir_ctx_state(ctx);
    if (front->back)
        cancel(front->back);
}

/* The close that follows an error may take a while, and the upstream need not work meanwhile. */
static int client_failed(weir_ctx *ctx, const weir_error *error)
{
    front_removed(ctx);
    return weir_ctx_fire_error(ctx, error);
}

static int hear_drain(weir_ctx *ctx, weir_msg event)
{
    const struct front *front = weir_ctx_state(ctx);
    struct back *back = front->back;
    if (event.type != &weir_drain_event || !back || !back->events.is_on)
        return weir_ctx_fire_event(ctx, event);
    back->events.is_ending = true;
    end_events_if_due(back);
    return 0;
}

static int front_added(weir_ctx *ctx)
{
    struct front *front = weir_ctx_state(ctx);
    weir_http_proxy_options *options = &front->options;
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (err)
        return err;
    const char *fault = !options->upstreams && !options->choose ? "a proxy needs `upstreams` or `choose`"
                        : (unsigned)options->forwarding > WEIR_HTTP_FORWARDED_NONE
                            ? "a proxy's `forwarding` is unknown"
                        : !weir_loop_is_current(weir_ctx_loop(ctx)) ? "a proxy cannot run on an executor"
                                                                    : NULL;
    if (fault)
        return weir_ctx_fail_text(ctx, WEIR_EINVAL, fault);
    options->max_replay_bytes = options->max_replay_bytes ? options->max_replay_bytes : 64 << 10;
    options->max_tries = options->max_tries ? options->max_tries : 3;
    return 0;
}

static int describe(weir_ctx *ctx, weir_buf *text)
{
    const struct front *front = weir_ctx_state(ctx);
    const struct back *back = front->back;
    if (!back)
        return 0;
    return weir_buf_printf(text, "upstream %s, %s", back->place->member->name,
                           http_exchange_doing(back->exchange));
}

const weir_handler *weir_http_proxy_handler(void)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "http-proxy", .state_size = sizeof(struct front), .added = front_added,
                     .removed = front_removed, .read = read_from_client, .error = client_failed,
                     .event = hear_drain, .describe = describe);
    return &handler;
}

weir_stage weir_http_proxy(const weir_http_proxy_options *options)
{
    return weir_stage_of(weir_http_proxy_handler(), options);
}
