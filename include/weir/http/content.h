/* content.h: handlers that gather, compress and decompress bodies, in any version of HTTP. */
#ifndef WEIR_HTTP_CONTENT_H
#define WEIR_HTTP_CONTENT_H

#include <weir/http/message.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_aggregator_options {
    size_t struct_size;
    size_t max_body_bytes WEIR_ZERO; /**< Default: 16 MiB. */
} weir_http_aggregator_options;
WEIR_ENDS_WITH(weir_http_aggregator_options, max_body_bytes);
#define WEIR_HTTP_AGGREGATOR(...) WEIR_OPTIONS(weir_http_aggregator_options, __VA_ARGS__)

/**
 * Turns the requests or responses that it reads into whole messages. Interim responses pass as heads. Past
 * the limit, a request is answered with 413 and a close, and a response is the error WEIR_ETOOLONG.
 */
weir_stage weir_http_aggregator(const weir_http_aggregator_options *options);

typedef struct weir_http_compressor_options {
    size_t struct_size;
    size_t min_body_bytes WEIR_ZERO; /**< A body known to be shorter goes as it is. Default: 256. */
    int level WEIR_ZERO;             /**< From 1 (fastest) to 9 (smallest). Default: 6. */
    bool zstd WEIR_ZERO;             /**< Offers zstd too, if weir_http_has_coding. */
    bool brotli WEIR_ZERO;           /**< The same for Brotli. */
    bool reserved[2] WEIR_ZERO;
    /**
     * The types to compress, with commas between, such as "!text/csv, text*, *+json, application/wasm". A
     * star stands for any text. The first that matches decides, and "!" before it means no. It must outlive
     * the channel. Default: text, JSON, XML and JavaScript.
     */
    const char *types WEIR_ZERO;
} weir_http_compressor_options;
WEIR_ENDS_WITH(weir_http_compressor_options, types);
#define WEIR_HTTP_COMPRESSOR(...) WEIR_OPTIONS(weir_http_compressor_options, __VA_ARGS__)

/**
 * For a server: compresses responses with the coding that the request likes best: among equals zstd, then
 * Brotli, then gzip.
 * It leaves alone those with Content-Encoding, Content-Range, Accept-Ranges or "Cache-Control: no-transform".
 */
weir_stage weir_http_compressor(const weir_http_compressor_options *options);

typedef struct weir_http_decompressor_options {
    size_t struct_size;
    size_t max_body_bytes WEIR_ZERO; /**< Once inflated; more is WEIR_ETOOLONG. Default: 1 GiB. */
    bool zstd WEIR_ZERO;   /**< Decodes zstd too, if weir_http_has_coding. A body may take 8.5 MiB. */
    bool brotli WEIR_ZERO; /**< The same for Brotli, where it may take 16 MiB and more. */
    bool reserved[6] WEIR_ZERO;
} weir_http_decompressor_options;
WEIR_ENDS_WITH(weir_http_decompressor_options, reserved);
#define WEIR_HTTP_DECOMPRESSOR(...) WEIR_OPTIONS(weir_http_decompressor_options, __VA_ARGS__)

/**
 * Inflates the gzip and deflate bodies that it reads, in pieces of up to 16 KiB that heed pauses, and drops
 * their Content-Encoding and Content-Length. A bad body is WEIR_EPROTO or WEIR_ETRUNCATED.
 */
weir_stage weir_http_decompressor(const weir_http_decompressor_options *options);

/** Whether this build of weir can compress and decompress "gzip", "zstd" or "br". Thread: any. */
bool weir_http_has_coding(const char *name);

WEIR_END_DECLS
#endif
