/* coding.h: a content coding (RFC 9110 8.4.1), as the compressor and the decompressor use it. */
#ifndef HTTP_CODING_H
#define HTTP_CODING_H

#include <weir/buffer/buf.h>

enum {
    CODING_LEAST_ROOM_BYTES = 1024, /* What an encoder reserves for each step. */
    CODING_WHOLE = 1                /* What `decode` returns at a place where the body may end. */
};

enum coding_step { CODING_MORE, CODING_FLUSH, CODING_FINISH };

/* The costs are estimates, for a channel's share of a turn. */
struct http_encoder {
    const char *name;
    uint64_t start_ns, ns_per_byte;
    /* `level` is gzip's, from 1 to 9. `size` is that of the whole input, or 0 if unknown. NULL is no memory.
     */
    void *(*begin)(int level, size_t size);
    /* Takes all of `input`, and appends what is ready. Returns 0, or WEIR_ENOMEM: then only `end` is left. */
    int (*encode)(void *state, weir_bytes input, enum coding_step step, weir_buf *output);
    size_t (*footprint)(const void *state);
    void (*end)(void *state);
};

struct http_decoder {
    uint64_t ns_per_byte;
    void *(*begin)(void);
    /* Consumes some of `input`, and appends at most `most` bytes, for which `output` has room. Returns 0,
     * CODING_WHOLE, or an error with `*why`. */
    int (*decode)(void *state, weir_bytes *input, size_t most, weir_buf *output, const char **why);
    size_t (*footprint)(const void *state);
    void (*end)(void *state);
};

/* Those of a library that weir was built without are NULL. The decompressor inflates gzip by itself. */
extern const struct http_encoder *const http_gzip_encoder, *const http_zstd_encoder,
                                                               *const http_brotli_encoder;
extern const struct http_decoder *const http_zstd_decoder, *const http_brotli_decoder;

/* Whether a Content-Type, which may be NULL, is among `types`, as weir_http_compressor_options has them. */
bool http_type_is_among(const weir_bytes *content_type, const char *types);

#endif
