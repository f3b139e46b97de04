/* summary.h: one hook that hears of every exchange of a server, in any version of HTTP, once it is over.
 * Name the hook in the codec's options, as `on_summary`. See docs/observing.md. */
#ifndef WEIR_HTTP_SUMMARY_H
#define WEIR_HTTP_SUMMARY_H

#include <weir/base/address.h>
#include <weir/http/message.h>

WEIR_BEGIN_DECLS

/** Later releases may add fields at the end. No pointer in it is NULL. */
typedef struct weir_http_summary {
    size_t struct_size;
    /** The head as the codec read it. Of a head that was refused, only what could be made out: the method and
     * target may be empty and the version 0, and nothing in it has been checked. */
    const weir_http_request *request WEIR_ZERO;
    const weir_address *peer WEIR_ZERO; /**< Empty if the channel has none. */
    const char *route WEIR_ZERO;        /**< The note "route", which routers leave; or "". */
    weir_http_fields notes WEIR_ZERO;   /**< From weir_http_note. A NUL follows each name and value. */
    uint64_t began_wall_ms WEIR_ZERO;   /**< When the head was whole, in milliseconds since 1970. */
    uint64_t duration_ns WEIR_ZERO;     /**< From then on, by the loop's clock: see weir_loop_now_ns. */
    uint64_t request_bytes WEIR_ZERO;   /**< Of the body, as far as it had been read. */
    uint64_t response_bytes WEIR_ZERO;  /**< Of the body, as the codec took it: after any compression. */
    const char *why WEIR_ZERO;          /**< The words for `error`, or "". */
    int status WEIR_ZERO;               /**< Of the final response, or 0 if none was begun. */
    int error WEIR_ZERO;                /**< Why the exchange was refused or cut short, or 0. */
} weir_http_summary;
WEIR_ENDS_WITH(weir_http_summary, error);
#define WEIR_HTTP_SUMMARY(...) WEIR_OPTIONS(weir_http_summary, __VA_ARGS__)

/**
 * Runs once for each request: when the codec has taken the end of its response or an upgrade, when the codec
 * refuses it, or when its channel ends first.
 *
 * Ownership: all is borrowed. `channel` is the exchange's, or the connection's if no stream was made for it.
 * Thread:    the channel's loop, perhaps inside a handler's write.
 */
typedef void weir_http_summary_hook(weir_channel *channel, const weir_http_summary *summary, void *arg);

#define WEIR_HTTP_MAX_NOTES 16

/**
 * Copies a note, such as the user's name or the upstream that was chosen, for the summary of the exchange
 * that is under way. It replaces one of the same name. If no hook awaits that summary, it does nothing.
 *
 * Thread:  that of the handler's hooks. On an executor it does nothing.
 * Returns: 0, WEIR_ETOOLONG past WEIR_HTTP_MAX_NOTES names, or WEIR_ENOMEM.
 */
int weir_http_note(weir_ctx *ctx, const char *name, weir_bytes value);

/** A weir_http_answer that sends what weir_metrics_write makes. It ignores `arg`. */
int weir_http_serve_metrics(weir_ctx *ctx, const weir_http_request *request, void *arg);

WEIR_END_DECLS
#endif
