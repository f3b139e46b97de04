/* parse_body.c: bodies that are counted, chunked or ended by a close (RFC 9112 6.3 and 7.1).
 * Chunk lines end in CRLF alone: a proxy that read a bare LF otherwise would see other chunks. */
#include "http/h1/parse.h"
#include "support/util.h"

enum { MAX_CHUNK_LINE_BYTES = 16 * 1024 };

static enum http_step go_to(struct http_parser *parser, bool allowed, enum http_body_state next)
{
    parser->body = next;
    return allowed ? HTTP_MORE : HTTP_BAD_CHUNK;
}

static enum http_step after_size(struct http_parser *parser, uint8_t byte)
{
    if (byte == '\r' || byte == ';')
        return go_to(parser, true, byte == ';' ? HTTP_CHUNK_EXTENSION : HTTP_CHUNK_SIZE_LF);
    return go_to(parser, http_is_space(byte), HTTP_CHUNK_SPACE);
}

static enum http_step read_framing_byte(struct http_parser *parser, uint8_t byte)
{
    bool is_text = http_byte_class[byte] & HTTP_VALUE;
    int digit = ascii_hex_value(byte);
    switch (parser->body) {
    case HTTP_CHUNK_START:
    case HTTP_CHUNK_SIZE:
        if (digit < 0)
            return parser->body == HTTP_CHUNK_START ? HTTP_BAD_CHUNK : after_size(parser, byte);
        if (parser->body_left > INT64_MAX / 16)
            return HTTP_BAD_CHUNK;
        parser->body_left = parser->body_left * 16 + (uint64_t)digit;
        return go_to(parser, true, HTTP_CHUNK_SIZE);
    case HTTP_CHUNK_SPACE:
        return after_size(parser, byte);
    case HTTP_CHUNK_EXTENSION:
        if (byte == '\r')
            return go_to(parser, true, HTTP_CHUNK_SIZE_LF);
        return go_to(parser, is_text, byte == '"' ? HTTP_CHUNK_QUOTED : HTTP_CHUNK_EXTENSION);
    case HTTP_CHUNK_QUOTED:
        if (byte == '"')
            return go_to(parser, true, HTTP_CHUNK_EXTENSION);
        return go_to(parser, is_text, byte == '\\' ? HTTP_CHUNK_ESCAPED : HTTP_CHUNK_QUOTED);
    case HTTP_CHUNK_ESCAPED:
        return go_to(parser, is_text, HTTP_CHUNK_QUOTED);
    case HTTP_CHUNK_SIZE_LF:
        parser->scanned = 0;
        return go_to(parser, byte == '\n', parser->body_left ? HTTP_CHUNK_DATA : HTTP_CHUNK_TRAILERS);
    case HTTP_CHUNK_DATA_CR:
        return go_to(parser, byte == '\r', HTTP_CHUNK_DATA_LF);
    case HTTP_CHUNK_DATA_LF:
        parser->scanned = 0;
        return go_to(parser, byte == '\n', HTTP_CHUNK_START);
    case HTTP_BODY_NONE:
    case HTTP_BODY_COUNTED:
    case HTTP_BODY_UNTIL_CLOSE:
    case HTTP_CHUNK_DATA:
    case HTTP_CHUNK_TRAILERS:
        break;
    }
    return HTTP_BAD_CHUNK;
}

enum http_step http_parse_body(struct http_parser *parser, weir_bytes *input, weir_bytes *piece,
                               struct http_field_store *trailers)
{
    enum http_step step = HTTP_MORE;
    while (input->len && step == HTTP_MORE) {
        if (parser->body == HTTP_BODY_UNTIL_CLOSE) {
            *piece = weir_bytes_take(input, input->len);
            return HTTP_PIECE;
        }
        if (parser->body == HTTP_BODY_COUNTED || parser->body == HTTP_CHUNK_DATA) {
            *piece = weir_bytes_take(input, (size_t)MIN(parser->body_left, input->len));
            parser->body_left -= piece->len;
            if (!parser->body_left)
                parser->body = parser->body == HTTP_CHUNK_DATA ? HTTP_CHUNK_DATA_CR : HTTP_BODY_NONE;
            return HTTP_PIECE;
        }
        if (parser->body == HTTP_CHUNK_TRAILERS)
            return http_parse_trailers(parser, input, trailers);
        if (++parser->scanned > MAX_CHUNK_LINE_BYTES)
            return HTTP_LONG_CHUNK_LINE;
        step = read_framing_byte(parser, weir_bytes_take(input, 1).data[0]);
    }
    return step;
}
