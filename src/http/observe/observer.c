/* observer.c: the stage that follows a server's codec if that has a summary hook. It sees the same messages
 * in every version of HTTP, so a codec only tells it of the responses that it makes by itself. */
#include "http/observe/observer.h"

#include "http/message/rules.h"
#include "http/observe/escape.h"

#include <weir/base/memory.h>
#include <weir/channel/attribute.h>
#include <weir/channel/carrier.h>
#include <weir/channel/fairness.h>
#include <weir/channel/pipeline.h>

enum { MOST_BAD_TEXT_BYTES = 1024 }; /* Of each part of a refused head that reaches a summary. */

atomic_bool http_is_observed;

/* HTTP/1 goes back to AWAITING for its next request. A stream stays DONE. */
enum watch { WATCH_AWAITING, WATCH_OPEN, WATCH_DONE };

struct record {
    const weir_http_request *request; /* Borrowed while the head is being read, and then in `kept`. */
    weir_msg kept;
    weir_buf notes; /* Names and values by turns, each as its length, its bytes and a NUL. */
    uint64_t began_ns, began_wall_ms, request_bytes, response_bytes;
    uint64_t promised_bytes; /* Or HTTP_UNKNOWN_LENGTH. */
    int status;
    enum http_method method;
    bool drops_body;
};

struct observer {
    weir_http_summary_hook *hook;
    void *arg;
    const weir_http_stream *stream; /* The carrier's, which outlasts this stage; or NULL in HTTP/1. */
    enum watch watch;
    weir_address peer;
    struct record record;
};

struct observer_options {
    const weir_http_codec_options *codec;
    const weir_http_stream *stream;
};

static const weir_http_request no_request = WEIR_TABLE(weir_http_request, );

/* The kernel is asked once for a connection, since that is a system call, and fails after a reset. A later
 * version's connection has its address at hand, and may move to another. */
static void find_peer(weir_channel *channel, int version, weir_address *peer)
{
    static const weir_attribute known_peer = WEIR_ATTRIBUTE(.name = "HTTP peer", .release = weir_free);
    const weir_address *known = version == 20 ? weir_channel_attribute(channel, &known_peer) : NULL;
    if (known) {
        *peer = *known;
    } else if (weir_channel_peer_address(channel, peer) != 0) {
        peer->len = 0;
    } else if (version == 20) {
        weir_channel *parent = weir_channel_parent(channel);
        weir_address *copy = weir_malloc(sizeof *copy);
        if (copy && weir_channel_set_attribute(parent ? parent : channel, &known_peer,
                                               memcpy(copy, peer, sizeof *copy)) != 0)
            weir_free(copy);
    }
}

/* Notes */

static weir_bytes take_text(weir_bytes *rest)
{
    size_t len;
    memcpy(&len, rest->data, sizeof len);
    weir_bytes text = weir_bytes_of(rest->data + sizeof len, len);
    weir_bytes_skip(rest, sizeof len + len + 1);
    return text;
}

static size_t list_notes(const weir_buf *notes, weir_http_field items[WEIR_HTTP_MAX_NOTES])
{
    size_t count = 0;
    for (weir_bytes rest = notes->bytes; rest.len; count++) {
        items[count].name = take_text(&rest);
        items[count].value = take_text(&rest);
    }
    return count;
}

static uint8_t *put_text(uint8_t *p, const weir_bytes *text)
{
    p = mempcpy(p, &text->len, sizeof text->len);
    if (text->len)
        p = mempcpy(p, text->data, text->len);
    *p = '\0';
    return p + 1;
}

static int append_note(weir_buf *notes, const weir_http_field *note)
{
    size_t len = 2 * (sizeof(size_t) + 1) + note->name.len + note->value.len;
    uint8_t *room;
    int err = weir_buf_reserve(notes, len, &room);
    if (err)
        return err;
    put_text(put_text(room, &note->name), &note->value);
    weir_buf_commit(notes, len);
    return 0;
}

static int set_note(weir_buf *notes, const weir_http_field *note)
{
    weir_http_field items[WEIR_HTTP_MAX_NOTES];
    size_t count = list_notes(notes, items), place = 0;
    while (place < count && !weir_bytes_equal(&items[place].name, &note->name))
        place++;
    if (place == count)
        return count < WEIR_HTTP_MAX_NOTES ? append_note(notes, note) : WEIR_ETOOLONG;
    items[place] = *note;
    weir_buf fresh = weir_buf_in(notes->pool);
    int err = 0;
    for (size_t i = 0; i < count && !err; i++)
        err = append_note(&fresh, &items[i]);
    weir_buf_release(err ? &fresh : notes);
    if (!err)
        *notes = fresh;
    return err;
}

/* Summaries */

static struct record begin_record(weir_ctx *ctx, const weir_http_request *request)
{
    weir_loop *loop = weir_ctx_loop(ctx);
    return (struct record){.request = request,
                           .notes = weir_buf_in(weir_ctx_pool(ctx)),
                           .began_ns = weir_loop_now_ns(loop),
                           .began_wall_ms = weir_loop_wall_ms(loop),
                           .method = http_method_of(&request->method)};
}

static void summarize(weir_ctx *ctx, const struct observer *observer, const struct record *record,
                      const struct http_ending *ending)
{
    weir_http_field items[WEIR_HTTP_MAX_NOTES];
    weir_http_fields notes = {items, list_notes(&record->notes, items)};
    const weir_bytes *route = weir_http_find(notes, "route");
    const char *why = ending->why ? ending->why : ending->error ? weir_strerror(ending->error) : "";
    observer->hook(weir_ctx_channel(ctx),
                   &WEIR_HTTP_SUMMARY(.request = record->request, .peer = &observer->peer,
                                      .route = route ? (const char *)route->data : "", .notes = notes,
                                      .began_wall_ms = record->began_wall_ms,
                                      .duration_ns = weir_loop_now_ns(weir_ctx_loop(ctx)) - record->began_ns,
                                      .request_bytes = record->request_bytes,
                                      .response_bytes = record->response_bytes + ending->body_bytes,
                                      .status = record->status ? record->status : ending->status,
                                      .error = ending->error, .why = why),
                   observer->arg);
}

static void finish(weir_ctx *ctx, struct observer *observer, const struct http_ending *ending)
{
    struct record *record = &observer->record;
    /* A stream is a request even if its pipeline failed, or was paused, before the head was read. */
    if (observer->watch == WATCH_AWAITING && observer->stream)
        *record = begin_record(ctx, &no_request);
    else if (observer->watch != WATCH_OPEN)
        return;
    observer->watch = observer->stream ? WATCH_DONE : WATCH_AWAITING;
    summarize(ctx, observer, record, ending);
    weir_buf_release(&record->notes);
    if (record->kept.type) {
        weir_msg_release(&record->kept);
        weir_ctx_set_memory(ctx, 0);
    }
}

static void finish_with_channel(weir_ctx *ctx)
{
    struct observer *observer = weir_ctx_state(ctx);
    const struct record *record = &observer->record;
    int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    bool lacks_only_end = record->status && record->response_bytes == record->promised_bytes;
    finish(ctx, observer,
           &(struct http_ending){.error = reason           ? reason
                                          : lacks_only_end ? 0
                                                           : WEIR_ETRUNCATED});
}

/* The stage */

static int read_head(weir_ctx *ctx, struct observer *observer, weir_msg head)
{
    struct record *record = &observer->record;
    *record = begin_record(ctx, head.value);
    observer->watch = WATCH_OPEN;
    weir_ctx_fire_read(ctx, head);
    /* A head that is answered at once is never copied. */
    if (observer->watch != WATCH_OPEN)
        return 0;
    record->request = weir_msg_keep(head, &record->kept) == 0 ? record->kept.value : &no_request;
    return weir_ctx_set_memory(ctx, weir_msg_size(record->kept));
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct observer *observer = weir_ctx_state(ctx);
    if (msg.type == &weir_http_request_type && observer->watch == WATCH_AWAITING)
        return read_head(ctx, observer, msg);
    if (weir_msg_bytes(msg))
        observer->record.request_bytes += weir_msg_bytes(msg)->len;
    return weir_ctx_fire_read(ctx, msg);
}

static int write_response(weir_ctx *ctx, struct observer *observer, weir_msg msg)
{
    const weir_http_response *response = msg.value;
    struct record *record = &observer->record;
    bool whole = weir_msg_http_is_whole(msg);
    bool awaits_upgrade = observer->stream && observer->stream->awaits_upgrade;
    int status = http_status_of(response);
    enum http_sequel sequel = http_sequel_of(record->method, status);
    int err = weir_ctx_write(ctx, msg);
    if (err || sequel == HTTP_SEQUEL_HEAD || observer->watch != WATCH_OPEN)
        return err;
    record->status = awaits_upgrade ? http_status_for_extended_connect(status) : status;
    record->drops_body = sequel != HTTP_SEQUEL_BODY;
    record->promised_bytes = record->drops_body ? 0 : http_response_length(response, sequel, whole);
    record->response_bytes = whole ? record->promised_bytes : 0;
    if (whole || sequel == HTTP_SEQUEL_TUNNEL)
        finish(ctx, observer, &(struct http_ending){0});
    if (sequel == HTTP_SEQUEL_TUNNEL)
        weir_pipeline_remove(ctx);
    return 0;
}

static int write_message(weir_ctx *ctx, weir_msg msg)
{
    struct observer *observer = weir_ctx_state(ctx);
    if (weir_msg_http_response(msg))
        return write_response(ctx, observer, msg);
    uint64_t len = 0;
    bool is_piece = weir_msg_http_piece(msg, &len);
    int err = weir_ctx_write(ctx, msg);
    if (!err && is_piece && !observer->record.drops_body)
        observer->record.response_bytes += len;
    else if (!err && msg.type == &weir_http_end_type)
        finish(ctx, observer, &(struct http_ending){0});
    return err;
}

/* On a stream, the end of output is the end of the response. */
static int shut_down(weir_ctx *ctx)
{
    struct observer *observer = weir_ctx_state(ctx);
    int err = weir_ctx_shutdown(ctx);
    if (!err && observer->stream && observer->stream->writing == WEIR_HTTP_ENDED)
        finish(ctx, observer, &(struct http_ending){0});
    return err;
}

/* The summary does not wait for the close to linger. */
static int close_channel(weir_ctx *ctx)
{
    int err = weir_ctx_close(ctx);
    finish_with_channel(ctx);
    return err;
}

static int describe(weir_ctx *ctx, weir_buf *text)
{
    const struct observer *observer = weir_ctx_state(ctx);
    const struct record *record = &observer->record;
    if (observer->watch != WATCH_OPEN)
        return 0;
    struct escaper out = {.text = text};
    escape_quoted(&out, &record->request->method);
    escape_literal(&out, " ");
    escape_quoted(&out, &record->request->target);
    escape_literal(&out, " for ");
    escape_number(&out, (weir_loop_now_ns(weir_ctx_loop(ctx)) - record->began_ns) / NS_PER_MS);
    escape_literal(&out, " ms");
    weir_http_field notes[WEIR_HTTP_MAX_NOTES];
    for (size_t i = 0, count = list_notes(&record->notes, notes); i < count; i++) {
        escape_literal(&out, ", ");
        escape_quoted(&out, &notes[i].name);
        escape_literal(&out, " ");
        escape_quoted(&out, &notes[i].value);
    }
    return out.err;
}

/* An earlier stage, such as that of the PROXY header, may change the peer until now. */
static int active(weir_ctx *ctx)
{
    struct observer *observer = weir_ctx_state(ctx);
    if (!observer->stream)
        find_peer(weir_ctx_channel(ctx), 11, &observer->peer);
    return 0;
}

static int added(weir_ctx *ctx)
{
    struct observer *observer = weir_ctx_state(ctx);
    const struct observer_options *options = weir_ctx_arg(ctx);
    observer->hook = options->codec->on_summary;
    observer->arg = options->codec->summary_arg;
    observer->stream = options->stream;
    if (observer->stream)
        find_peer(weir_ctx_channel(ctx), observer->stream->framer->version, &observer->peer);
    if (!atomic_load_explicit(&http_is_observed, memory_order_relaxed))
        atomic_store_explicit(&http_is_observed, true, memory_order_relaxed);
    return 0;
}

static const weir_handler observer_handler =
    WEIR_HANDLER(.name = "http-observer", .state_size = sizeof(struct observer), .added = added,
                 .active = active, .inactive = finish_with_channel, .removed = finish_with_channel,
                 .read = read_message, .write = write_message, .shutdown = shut_down, .close = close_channel,
                 .describe = describe);

static weir_ctx *find_observer(weir_ctx *ctx)
{
    return atomic_load_explicit(&http_is_observed, memory_order_relaxed)
               ? weir_pipeline_find_handler(weir_ctx_channel(ctx), &observer_handler)
               : NULL;
}

int weir_http_note(weir_ctx *ctx, const char *name, weir_bytes value)
{
    weir_ctx *found = find_observer(ctx);
    struct observer *observer = found ? weir_ctx_state(found) : NULL;
    if (!observer || observer->watch != WATCH_OPEN)
        return 0;
    return set_note(&observer->record.notes, &(weir_http_field){weir_bytes_of_text(name), value});
}

/* What the codecs call */

static int add_observer(weir_ctx *codec, const struct observer_options *options)
{
    return weir_pipeline_add_after(codec, weir_stage_of(&observer_handler, options));
}

int http_observe(weir_ctx *codec, const weir_http_codec_options *options)
{
    return options->on_summary ? add_observer(codec, &(struct observer_options){options, NULL}) : 0;
}

int weir_http_stream_observe(weir_http_stream *stream)
{
    if (!stream->options->on_summary || stream->is_client)
        return 0;
    int err = add_observer(stream->ctx, &(struct observer_options){stream->options, stream});
    if (err)
        weir_channel_abort(weir_ctx_channel(stream->ctx), err);
    return err;
}

void http_observe_ending(weir_ctx *codec, const struct http_ending *ending)
{
    weir_ctx *found = find_observer(codec);
    if (found)
        finish(found, weir_ctx_state(found), ending);
}

void http_observe_unanswered(weir_ctx *codec, int status, size_t body_bytes)
{
    int reason = weir_channel_close_reason(weir_ctx_channel(codec));
    http_observe_ending(codec, &(struct http_ending){status, body_bytes, reason ? reason : WEIR_ECLOSED,
                                                     reason ? NULL : "it was closed without an answer"});
}

static weir_bytes clipped(const weir_bytes *text)
{
    return weir_bytes_of(text ? text->data : NULL, text ? MIN(text->len, MOST_BAD_TEXT_BYTES) : 0);
}

/* Takes the text before the next space, and that space. */
static weir_bytes take_word(weir_bytes *line)
{
    size_t len = 0;
    while (len < line->len && line->data[len] != ' ')
        len++;
    weir_bytes word = weir_bytes_take(line, len);
    weir_bytes_skip(line, MIN(line->len, 1));
    return clipped(&word);
}

void http_observe_bad_head(weir_ctx *codec, weir_bytes head, const struct http_ending *ending)
{
    weir_ctx *found = find_observer(codec);
    if (!found)
        return;
    weir_bytes line = weir_bytes_of(head.data, 0);
    while (line.len < head.len && head.data[line.len] != '\r' && head.data[line.len] != '\n')
        line.len++;
    weir_http_request request = no_request;
    request.method = take_word(&line);
    request.target = take_word(&line);
    request.version = weir_bytes_equal_text(&line, "HTTP/1.1")   ? 11
                      : weir_bytes_equal_text(&line, "HTTP/1.0") ? 10
                                                                 : 0;
    struct record record = begin_record(found, &request);
    summarize(found, weir_ctx_state(found), &record, ending);
}

void weir_http_stream_note_refusal(weir_http_stream *stream, weir_http_fields fields, int status, int err,
                                   const char *why)
{
    if (stream->is_client)
        return;
    const struct http_ending ending = {.status = status, .error = err, .why = why};
    if (find_observer(stream->ctx)) {
        http_observe_ending(stream->ctx, &ending);
    } else if (stream->options->on_summary) {
        weir_http_request request =
            WEIR_HTTP_REQUEST(.method = clipped(weir_http_find(fields, ":method")),
                              .target = clipped(weir_http_find(fields, ":path")),
                              .authority = clipped(weir_http_find(fields, ":authority")),
                              .version = stream->framer->version);
        struct observer observer = {.hook = stream->options->on_summary, .arg = stream->options->summary_arg};
        find_peer(weir_ctx_channel(stream->ctx), request.version, &observer.peer);
        struct record record = begin_record(stream->ctx, &request);
        summarize(stream->ctx, &observer, &record, &ending);
    }
}
