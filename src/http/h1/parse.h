/* parse.h: reads HTTP/1 heads and bodies in place, for both codecs.
 *
 * A head stays unconsumed until it is whole. It may move between calls, so progress is kept as offsets. */
#ifndef HTTP_PARSE_H
#define HTTP_PARSE_H

#include "http/message/rules.h"

#include <weir/buffer/buf.h>
#include <weir/http/codec.h>

/* What one step of parsing came to. All from HTTP_FIRST_FAULT on are faults. */
enum http_step {
    HTTP_DONE,
    HTTP_MORE,
    HTTP_PIECE,
    HTTP_BAD_LINE,
    HTTP_BAD_TARGET,
    HTTP_BAD_VERSION,
    HTTP_LONG_LINE,
    HTTP_BAD_FIELD,
    HTTP_LONG_FIELDS,
    HTTP_BAD_HOST,
    HTTP_BAD_LENGTH,
    HTTP_BAD_CODING,
    HTTP_UNKNOWN_CODING,
    HTTP_UNKNOWN_EXPECTATION,
    HTTP_BAD_CHUNK,
    HTTP_LONG_CHUNK_LINE,
    HTTP_CUT_SHORT,
    HTTP_TOO_SLOW,
    HTTP_NO_MEMORY,
    HTTP_FIRST_FAULT = HTTP_BAD_LINE
};

struct http_fault {
    int status; /* What a server answers. */
    int code;
    const char *text;
};
const struct http_fault *http_fault_of(enum http_step step);

enum http_body_state {
    HTTP_BODY_NONE,
    HTTP_BODY_COUNTED,
    HTTP_BODY_UNTIL_CLOSE,
    HTTP_CHUNK_START,
    HTTP_CHUNK_SIZE,
    HTTP_CHUNK_SPACE,
    HTTP_CHUNK_EXTENSION,
    HTTP_CHUNK_QUOTED,
    HTTP_CHUNK_ESCAPED,
    HTTP_CHUNK_SIZE_LF,
    HTTP_CHUNK_DATA,
    HTTP_CHUNK_DATA_CR,
    HTTP_CHUNK_DATA_LF,
    HTTP_CHUNK_TRAILERS
};

struct http_parser {
    weir_buf saved_fields; /* The offsets of fields that earlier calls found. */
    uint64_t body_left;    /* Of a counted body, or of the present chunk. */
    uint32_t scanned;      /* Where to go on; in a chunk's size line, its length so far. */
    uint32_t fields_start; /* 0 until the first line is whole. */
    uint32_t line_start;
    uint32_t colon;                  /* Of the present line, or 0 while still in its name. */
    uint32_t method_len, target_len; /* In a status line: of all before the code, and of the reason. */
    uint32_t max_line, max_headers, max_trailers;
    enum http_body_state body;
    bool tidies; /* Takes folded lines, and space before a colon, as a response may have. */
    bool untidy; /* The present fields have either. A folded line is kept as a field with no name. */
};

/* Where a head's or a trailer's fields are put. Only a very long list needs `overflow`. */
struct http_field_store {
    weir_http_fields fields;
    weir_block *overflow;
    weir_http_field room[64];
};

static inline void http_field_store_release(struct http_field_store *store)
{
    if (store->overflow)
        weir_block_release(store->overflow);
}

/* What a head's fields say about the message and the connection. */
struct http_framing {
    uint64_t length; /* Or HTTP_UNKNOWN_LENGTH. */
    const weir_bytes *host;
    unsigned expects;
    bool has_coding, chunked, other_coding;
    bool many_hosts, close, keep_alive, upgrade;
};

/* `options` have their defaults. */
void http_parser_init(struct http_parser *parser, weir_pool *pool, const weir_http_codec_options *options);
void http_parser_release(struct http_parser *parser);

/* These give HTTP_MORE, a fault, or HTTP_DONE. Only then is the head consumed, and `store` to be released.
 * They set `parser->body`, though a response's may yet be overruled by its request. */
enum http_step http_parse_request(struct http_parser *parser, weir_bytes *input, weir_http_request *request,
                                  struct http_framing *framing, struct http_field_store *store);
enum http_step http_parse_response(struct http_parser *parser, weir_bytes *input,
                                   weir_http_response *response, struct http_framing *framing,
                                   struct http_field_store *store);
enum http_step http_parse_trailers(struct http_parser *parser, weir_bytes *input,
                                   struct http_field_store *store);

/* Gives HTTP_MORE, a fault, HTTP_PIECE, or HTTP_DONE with the trailers of a chunked body. After the last
 * piece of a counted body, `parser->body` is HTTP_BODY_NONE. */
enum http_step http_parse_body(struct http_parser *parser, weir_bytes *input, weir_bytes *piece,
                               struct http_field_store *trailers);

/* Consumes the empty lines that may come before a head (RFC 9112 2.2). Returns whether a head has begun. */
static inline bool http_skip_empty_lines(weir_bytes *input)
{
    while (input->len && input->data[0] <= '\r') {
        size_t len = input->data[0] == '\r' ? 2 : 1;
        if (input->len < len)
            return false;
        if (input->data[len - 1] != '\n')
            break;
        weir_bytes_skip(input, len);
    }
    return input->len > 0;
}

static inline bool http_persists(const struct http_framing *framing, int version)
{
    return !framing->close && (version > 10 || framing->keep_alive);
}

#endif
