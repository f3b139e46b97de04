/* wire.h: an embedded channel for HTTP's tests, and a journal of the messages that it reads. */
#ifndef TESTS_HTTP_WIRE_H
#define TESTS_HTTP_WIRE_H

#include "support/test.h"

#include <weir/http.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define TEXT(text)                                                                                           \
    {                                                                                                        \
        (const uint8_t *)(text), sizeof(text) - 1, NULL                                                      \
    }
#define FIELD(name, value)                                                                                   \
    {                                                                                                        \
        TEXT(name), TEXT(value)                                                                              \
    }
#define FIELDS(...)                                                                                          \
    {                                                                                                        \
        (const weir_http_field[]){__VA_ARGS__}, COUNT_OF(((const weir_http_field[]){__VA_ARGS__}))           \
    }

extern struct wire {
    weir_embedded *embedded;
    weir_channel *channel;
    weir_ctx *ctx; /* The journal handler's. */
    weir_buf journal, output;
    bool answers; /* The journal handler answers each end with 200. */
    bool in_piece;
} wire;

/* Closes the last channel, and opens one with these stages and then the journal handler. */
void wire_open_all(const weir_stage *stages, size_t count);
#define wire_open(...)                                                                                       \
    wire_open_all((const weir_stage[]){__VA_ARGS__}, COUNT_OF(((const weir_stage[]){__VA_ARGS__})))
int wire_close(void **state);
#define wire_test(test) cmocka_unit_test_teardown(test, wire_close)

void wire_feed(const char *text);
/* Feeds `first` bytes, and the rest in reads of `step`, for as long as the channel takes them. */
void wire_feed_split(weir_bytes input, size_t first, size_t step);

/*
 * Each returns what is new, as text that lasts until the next call. In the journal a head is its first line,
 * "@authority" and its X- fields; a body is in brackets; an end is its trailers and ";"; an error is
 * "!cause".
 */
const char *wire_journal(void);
const char *wire_output(void); /* Without the usual Date and Server. */
bool wire_is_closed(void);

/* Runs `outcome` on `input` whole, byte by byte, and cut in two at each place. All must give `expected`. */
typedef const char *wire_outcome(const void *row, size_t first, size_t step);
void wire_expect_any_split(const char *name, const void *row, size_t len, wire_outcome *outcome,
                           const char *expected);

#endif
