/* events.h: server-sent events (text/event-stream, of the HTML standard), in any version of HTTP.
 * See docs/events.md. */
#ifndef WEIR_HTTP_EVENTS_H
#define WEIR_HTTP_EVENTS_H

#include <weir/http/message.h>

WEIR_BEGIN_DECLS

/** Programs copy it by assignment, so it never grows beyond `reserved`. */
typedef struct weir_http_event {
    size_t struct_size;
    weir_bytes data WEIR_ZERO; /**< It may have lines. CR, LF and CRLF all arrive as LF. */
    weir_bytes name WEIR_ZERO; /**< The field "event". Empty is what browsers call "message". */
    /** What a client sends as Last-Event-ID when it comes back. In writing, empty leaves it as it was. In
     * reading it is the latest that the stream has stated. */
    weir_bytes id WEIR_ZERO;
    bool reserved[8] WEIR_ZERO;
} weir_http_event;
WEIR_ENDS_WITH(weir_http_event, reserved);
#define WEIR_HTTP_EVENT(...) WEIR_OPTIONS(weir_http_event, __VA_ARGS__)

/** Its value is a weir_http_event. It can be kept, so any thread may write or broadcast it. */
extern const weir_msg_type weir_http_event_type;

/** The event in a message, or NULL. Ownership: the message's. Thread: any. */
WEIR_STATIC inline const weir_http_event *weir_msg_http_event(weir_msg msg)
{
    return (const weir_http_event *)weir_msg_as(msg, &weir_http_event_type);
}

/* Servers */

typedef struct weir_http_events_options {
    size_t struct_size;
    weir_http_fields fields WEIR_ZERO; /**< More for the head. Cache-Control defaults to "no-cache". */
    /** A comment goes after this much silence, so that proxies keep the stream and a client that has gone is
     * noticed. Default: 15 s. */
    uint64_t heartbeat_ms WEIR_ZERO;
    uint64_t retry_ms
        WEIR_ZERO; /**< Asks the client to wait so long before it comes back. Default: unsaid. */
} weir_http_events_options;
WEIR_ENDS_WITH(weir_http_events_options, retry_ms);
#define WEIR_HTTP_EVENTS(...) WEIR_OPTIONS(weir_http_events_options, __VA_ARGS__)

/**
 * Answers `request` with the head of a stream of events, and adds a stage before `ctx` that encodes them. End
 * it with weir_http_end; that closes the channel, in HTTP/1 too. In answer to HEAD it ends at once. In a
 * drain, later handlers get weir_drain_event and may send last events from that hook, and then the stream is
 * ended.
 *
 * Thread:  the channel's loop.
 * Returns: 0, WEIR_ETHREAD, or what weir_pipeline_add_before or weir_http_begin_response does.
 */
int weir_http_begin_events(weir_ctx *ctx, const weir_http_request *request,
                           const weir_http_events_options *options);

/**
 * As weir_ctx_write with an event.
 *
 * Returns also: WEIR_EINVAL if its name or id has a line break, or its id a NUL; WEIR_ECLOSED after the end.
 */
int weir_http_send_event(weir_ctx *ctx, const weir_http_event *event);

/* Clients */

/** Where a client has come to in a stream, to carry on from on a new request. It begins as all zero,
 * and never grows. */
typedef struct weir_http_event_cursor {
    uint64_t retry_ms;  /**< What the server last asked for, or 0. */
    char last_id[2048]; /**< For the field Last-Event-ID, unless it is "". */
} weir_http_event_cursor;

typedef struct weir_http_event_decoder_options {
    size_t struct_size;
    size_t max_event_bytes WEIR_ZERO;         /**< Its data and the line being read. Default: 16 MiB. */
    weir_http_event_cursor *cursor WEIR_ZERO; /**< Read at a head, and kept up. It must outlive the stage. */
} weir_http_event_decoder_options;
WEIR_ENDS_WITH(weir_http_event_decoder_options, cursor);
#define WEIR_HTTP_EVENT_DECODER(...) WEIR_OPTIONS(weir_http_event_decoder_options, __VA_ARGS__)

/**
 * Turns the body of a 200 of type text/event-stream into events. Heads, ends and other bodies pass as they
 * are. An event that the end cuts short is dropped. One over the limit, or an id too long for a cursor, is
 * the error WEIR_ETOOLONG, and closes the channel. Text is not checked to be UTF-8.
 */
weir_stage weir_http_event_decoder(const weir_http_event_decoder_options *options);

WEIR_END_DECLS
#endif
