/* alternative.h: HTTP/3 as the alternative to an origin's TCP connections (RFC 7838, RFC 9114 3.1).
 *
 * It is only ever tried beside TCP. Waiters use whichever connection comes first, so a network that drops UDP
 * costs them the head start and no more. */
#ifndef HTTP_CLIENT_ALTERNATIVE_H
#define HTTP_CLIENT_ALTERNATIVE_H

#include <sys/queue.h>
#include <weir/http/fields.h>

struct http_origin;

/* What is known of one origin's HTTP/3. All zero is nothing. */
struct http_alternative {
    uint64_t expires_ms;
    uint64_t broken_until_ms;
    uint16_t port;
    uint8_t failures; /* In a row. */
};

/* An origin is freed when it falls idle, so its client remembers for it. All zero is an empty memory. */
struct http_alternative_memory {
    LIST_HEAD(, http_remembered) entries; /* The newest is first. */
    size_t count;
};

void http_alternative_recall(struct http_origin *origin);
void http_alternative_remember(const struct http_origin *origin);
void http_alternative_forget_all(struct http_alternative_memory *memory);

/* Takes note of a response's Alt-Svc fields. */
void http_alternative_learn(struct http_origin *origin, weir_http_fields fields);

/* Dials HTTP/3, if the origin is known to have it and has no such connection. */
void http_alternative_try(struct http_origin *origin);

/* That dial has ended. */
void http_alternative_end_trial(struct http_origin *origin);

/* A dial or a connection has failed, so HTTP/3 is left alone for a while. */
void http_alternative_note_failure(struct http_origin *origin);

/* Finds the first service in an Alt-Svc value that is `alpn` on `host` itself. */
bool http_alt_svc_find(weir_bytes value, const char *alpn, weir_bytes host, uint16_t *port,
                       uint32_t *max_age_s);

#endif
