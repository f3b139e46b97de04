/* fields.c: see fields.h. */
#include "grpc/fields.h"
#include "support/ascii.h"
#include "support/base64.h"

#include <inttypes.h>
#include <stdio.h>

#define CONTENT_TYPE "application/grpc"

/* Encoded, a message may triple, and peers take 8 KiB of trailers. */
enum { MAX_STATUS_MESSAGE_BYTES = 2 << 10, MAX_TIMEOUT_DIGITS = 8, MAX_TIMEOUT_VALUE = 99999999 };

int field_list_init(struct field_list *list, weir_http_fields metadata)
{
    size_t most = MAX_OWN_FIELDS + metadata.count;
    list->items = most <= FEW_FIELDS ? list->few : weir_calloc(most, sizeof *list->items);
    list->count = 0;
    return list->items ? 0 : WEIR_ENOMEM;
}

void field_list_add(struct field_list *list, const char *name, weir_bytes value)
{
    list->items[list->count++] = (weir_http_field){weir_bytes_of_text(name), value};
}

void field_list_add_head(struct field_list *list, bool gzip)
{
    field_list_add(list, "content-type", weir_bytes_of_text(CONTENT_TYPE));
    field_list_add(list, "grpc-accept-encoding", weir_bytes_of_text("gzip"));
    if (gzip)
        field_list_add(list, "grpc-encoding", weir_bytes_of_text("gzip"));
}

static bool is_own(const weir_bytes *name)
{
    static const char *const names[] = {"content-type",         "te",           "grpc-encoding",
                                        "grpc-accept-encoding", "grpc-timeout", "grpc-message",
                                        "grpc-status"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (weir_http_text_is(name, names[i]))
            return true;
    return false;
}

weir_http_fields field_list_finish(struct field_list *list, weir_http_fields metadata)
{
    for (size_t i = 0; i < metadata.count; i++)
        if (!is_own(&metadata.items[i].name))
            list->items[list->count++] = metadata.items[i];
    return (weir_http_fields){list->items, list->count};
}

void field_list_release(struct field_list *list)
{
    if (list->items != list->few)
        weir_free(list->items);
}

/* A subtype may follow, but "application/grpc-web" is another protocol. */
bool fields_say_grpc(weir_http_fields fields)
{
    const weir_bytes *found = weir_http_find(fields, "content-type");
    weir_bytes rest = found ? *found : weir_bytes_of(NULL, 0),
               type = weir_bytes_take(&rest, strlen(CONTENT_TYPE));
    return weir_http_text_is(&type, CONTENT_TYPE) &&
           (!rest.len || rest.data[0] == '+' || rest.data[0] == ';');
}

enum encoding fields_encoding(weir_http_fields fields)
{
    const weir_bytes *name = weir_http_find(fields, "grpc-encoding");
    if (!name || weir_http_text_is(name, "identity"))
        return ENCODING_IDENTITY;
    return weir_http_text_is(name, "gzip") ? ENCODING_GZIP : ENCODING_UNKNOWN;
}

/* From the finest to the coarsest. Each is `ms` milliseconds over `divisor`. */
static const struct unit {
    char letter;
    uint32_t ms, divisor;
} units[] = {{'n', 1, 1000000}, {'u', 1, 1000},  {'m', 1, 1},
             {'S', 1000, 1},    {'M', 60000, 1}, {'H', 3600000, 1}};

struct timeout_text timeout_format(uint64_t ms)
{
    const struct unit *unit = units;
    while (unit->letter != 'H' && (unit->divisor > 1 || ms / unit->ms >= MAX_TIMEOUT_VALUE))
        unit++;
    struct timeout_text timeout;
    uint64_t value = ms / unit->ms + (ms % unit->ms != 0);
    snprintf(timeout.text, sizeof timeout.text, "%" PRIu64 "%c", MIN(value, (uint64_t)MAX_TIMEOUT_VALUE),
             unit->letter);
    return timeout;
}

bool timeout_parse(const weir_bytes *text, uint64_t *ms)
{
    uint64_t value;
    if (text->len < 2 || text->len > MAX_TIMEOUT_DIGITS + 1 ||
        !ascii_parse_decimal(text->data, text->len - 1, &value))
        return false;
    for (const struct unit *unit = units; unit < units + COUNT_OF(units); unit++) {
        if (unit->letter == (char)text->data[text->len - 1]) {
            *ms = (value * unit->ms + unit->divisor - 1) / unit->divisor;
            return true;
        }
    }
    return false;
}

int status_message_encode(weir_bytes message, weir_buf *to)
{
    size_t len = MIN(message.len, (size_t)MAX_STATUS_MESSAGE_BYTES);
    while (len && len < message.len && (message.data[len] & 0xc0) == 0x80) /* not within a character */
        len--;
    int err = 0;
    for (size_t i = 0; i < len && !err; i++) {
        uint8_t byte = message.data[i];
        /* HTTP/2 allows no space at either end of a value. */
        bool is_plain = byte == ' ' ? i > 0 && i + 1 < len : byte > ' ' && byte <= '~' && byte != '%';
        err = is_plain ? weir_buf_write_uint(to, WEIR_BYTE, byte) : weir_buf_printf(to, "%%%02X", byte);
    }
    return err;
}

/* A broken escape stays as it is: gRPC forbids losing the message over it. */
int status_message_decode(weir_bytes text, weir_buf *to)
{
    int err = 0;
    while (text.len && !err) {
        bool is_escape = text.len >= 3 && text.data[0] == '%' && ascii_hex_value(text.data[1]) >= 0 &&
                         ascii_hex_value(text.data[2]) >= 0;
        int byte =
            is_escape ? ascii_hex_value(text.data[1]) << 4 | ascii_hex_value(text.data[2]) : text.data[0];
        err = weir_buf_write_uint(to, WEIR_BYTE, (uint64_t)byte);
        weir_bytes_skip(&text, is_escape ? 3 : 1);
    }
    return err;
}

/* gRPC asks for no padding, and for taking it either way. */
int weir_grpc_encode_binary(const weir_bytes *value, weir_buf *to)
{
    uint8_t *room;
    int err = weir_buf_reserve(to, BASE64_LEN(value->len), &room);
    if (!err) {
        base64_put((char *)room, value->data, value->len);
        weir_buf_commit(to, (value->len * 4 + 2) / 3);
    }
    return err;
}

int weir_grpc_decode_binary(const weir_bytes *text, weir_buf *to)
{
    uint8_t *room;
    size_t len;
    int err = weir_buf_reserve(to, text->len, &room);
    if (!err && !base64_get(room, text->data, text->len, &len))
        err = WEIR_EINVAL;
    if (!err)
        weir_buf_commit(to, len);
    return err;
}
