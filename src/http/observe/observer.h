/* observer.h: what the codecs and routers tell the stage that makes summaries (weir/http/summary.h). */
#ifndef HTTP_OBSERVER_H
#define HTTP_OBSERVER_H

#include "http/handlers.h"
#include "support/util.h"

#include <stdatomic.h>
#include <weir/http/rules.h>

/* Set for good by the first observer of the process. Until then, a note need not look for one. */
extern atomic_bool http_is_observed;

static inline void http_note_route(weir_ctx *ctx, const weir_http_route *route)
{
    if (UNLIKELY(atomic_load_explicit(&http_is_observed, memory_order_relaxed)))
        weir_http_note(ctx, "route", weir_bytes_of_text(http_route_name(route)));
}

/* How an exchange ends that its handlers have not ended. */
struct http_ending {
    int status;        /* Of the response that the codec has sent by itself, or 0. */
    size_t body_bytes; /* Of that response. */
    int error;
    const char *why; /* NULL means the words of `error`. */
};

/* The rest are for HTTP/1's codec, whose context they take. The others do nothing without the first. */
int http_observe(weir_ctx *codec, const weir_http_codec_options *options);
/* For a head that no handler has read. `head` is what had come of it, and may be anything. */
void http_observe_bad_head(weir_ctx *codec, weir_bytes head, const struct http_ending *ending);
/* For an exchange whose head has been read. */
void http_observe_ending(weir_ctx *codec, const struct http_ending *ending);
/* For the response that a close brings about. A stream's carrier calls this too. */
void http_observe_unanswered(weir_ctx *codec, int status, size_t body_bytes);

/* The phase of an exchange in words, for a dump. */
const char *http_phase_text(bool is_client, weir_http_progress reading, weir_http_progress writing);

#endif
