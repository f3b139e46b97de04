/* alternative.c: learns that an origin has HTTP/3, tries it, and gives it a rest when it fails. */
#include "http/client/connection.h"

#include <weir/base/memory.h>

enum {
    HEAD_START_MS = 250, /* Over TCP, as RFC 8305 gives one address over the next. */
    FIRST_REST_MS = 30 * 1000,
    MOST_DOUBLINGS = 7, /* Of the rest, which so comes to about an hour. */
    MOST_REMEMBERED = 256
};

struct http_remembered {
    LIST_ENTRY(http_remembered) link;
    struct http_alternative alternative;
    char name[]; /* The origin's. */
};

static uint64_t now_ms(const struct http_origin *origin)
{
    return weir_loop_now_ms(origin->client->options.loop);
}

/* A field speaks of the URL's host, and UDP cannot go through a proxy. */
static bool has_alternative(const struct http_origin *origin)
{
    const struct http_origin_key *key = &origin->key;
    return origin->client->options.http3 && key->protocols == PROTOCOLS_BOTH && !origin->proxy &&
           !*key->address && !*key->tls_name;
}

/* The memory */

static void forget(struct http_alternative_memory *memory, struct http_remembered *entry)
{
    LIST_REMOVE(entry, link);
    memory->count--;
    weir_free(entry);
}

void http_alternative_forget_all(struct http_alternative_memory *memory)
{
    for (struct http_remembered *entry = LIST_FIRST(&memory->entries), *next; entry; entry = next) {
        next = LIST_NEXT(entry, link);
        weir_free(entry);
    }
}

void http_alternative_recall(struct http_origin *origin)
{
    origin->has_alternative = has_alternative(origin);
    if (!origin->has_alternative)
        return;
    struct http_remembered *entry = LIST_FIRST(&origin->client->alternatives.entries);
    while (entry && strcmp(entry->name, origin->name) != 0)
        entry = LIST_NEXT(entry, link);
    if (entry) {
        origin->alternative = entry->alternative;
        forget(&origin->client->alternatives, entry);
    }
}

void http_alternative_remember(const struct http_origin *origin)
{
    struct http_alternative_memory *memory = &origin->client->alternatives;
    if (!origin->alternative.port && !origin->alternative.failures)
        return;
    size_t name_size = strlen(origin->name) + 1;
    struct http_remembered *entry = weir_malloc(sizeof *entry + name_size);
    if (!entry)
        return; /* The next response will say it again. */
    entry->alternative = origin->alternative;
    memcpy(entry->name, origin->name, name_size);
    LIST_INSERT_HEAD(&memory->entries, entry, link);
    if (++memory->count <= MOST_REMEMBERED)
        return;
    while (LIST_NEXT(entry, link))
        entry = LIST_NEXT(entry, link);
    forget(memory, entry);
}

/* RFC 7838 3.1: a field replaces all that was known, so one without HTTP/3, such as "clear", withdraws it. */
void http_alternative_learn(struct http_origin *origin, weir_http_fields fields)
{
    struct http_alternative *alternative = &origin->alternative;
    for (size_t i = 0; i < fields.count; i++) {
        if (!weir_http_text_is(&fields.items[i].name, "alt-svc"))
            continue;
        uint32_t max_age_s;
        alternative->port = 0;
        if (http_alt_svc_find(fields.items[i].value, origin->client->http3.multiplexer.alpn, origin->key.host,
                              &alternative->port, &max_age_s)) {
            alternative->expires_ms = now_ms(origin) + UINT64_C(1000) * max_age_s;
            return;
        }
    }
}

/* Trials */

void http_alternative_note_failure(struct http_origin *origin)
{
    struct http_alternative *alternative = &origin->alternative;
    if (!origin->has_alternative || now_ms(origin) < alternative->broken_until_ms)
        return;
    alternative->broken_until_ms = now_ms(origin) + ((uint64_t)FIRST_REST_MS << alternative->failures);
    alternative->failures = (uint8_t)MIN(alternative->failures + 1, MOST_DOUBLINGS);
}

/* Or 0 if HTTP/3 is not to be tried now. */
static uint16_t port_to_try(const struct http_origin *origin)
{
    const struct http_alternative *alternative = &origin->alternative;
    const struct http_multiplexed *first = LIST_FIRST(&origin->multiplexed);
    if (origin->in_trial || origin->shut || (first && first->is_http3) ||
        now_ms(origin) < alternative->broken_until_ms)
        return 0;
    if (alternative->port && now_ms(origin) < alternative->expires_ms)
        return alternative->port;
    return origin->client->options.http3_first ? origin->key.port : 0;
}

static void end_head_start(void *arg, int status)
{
    struct http_origin *origin = arg;
    weir_timer_free(origin->head_start);
    origin->head_start = NULL;
    if (!status)
        http_origin_serve(origin);
}

void http_alternative_try(struct http_origin *origin)
{
    uint16_t port = port_to_try(origin);
    if (!port)
        return;
    if (http_dial_start_trial(origin, port) != 0) {
        http_alternative_note_failure(origin);
        return;
    }
    origin->in_trial = true;
    /* What has failed before holds nobody up again. */
    if (!origin->alternative.failures &&
        weir_timer_new(origin->client->options.loop, end_head_start, origin, &origin->head_start) == 0)
        weir_timer_start(origin->head_start, HEAD_START_MS, 0);
}

void http_alternative_end_trial(struct http_origin *origin)
{
    origin->in_trial = false;
    weir_timer_free(origin->head_start);
    origin->head_start = NULL;
}
