/* terms.c: negotiates permessage-deflate (RFC 7692, 7.1). */
#include "websocket/compression.h"
#include "websocket/handshake.h"

#include <stdio.h>

#define NAME "permessage-deflate"
#define SERVER_FORGETS_NAME "server_no_context_takeover"
#define CLIENT_FORGETS_NAME "client_no_context_takeover"
#define SERVER_BITS_NAME "server_max_window_bits"
#define CLIENT_BITS_NAME "client_max_window_bits"

enum parameter { SERVER_FORGETS, CLIENT_FORGETS, SERVER_BITS, CLIENT_BITS, PARAMETER_COUNT };

/* A parameter's value is one of these, or a number of bits. zlib cannot deflate with the fewest. */
enum { ABSENT = 0, BARE = 1, FEWEST_BITS = 8, MOST_BITS = 15 };

static int parse_bits(weir_bytes value)
{
    static const char *const numbers[] = {"8", "9", "10", "11", "12", "13", "14", "15"};
    if (value.len > 2 && value.data[0] == '"' && value.data[value.len - 1] == '"')
        value = weir_bytes_of(value.data + 1, value.len - 2);
    for (int bits = FEWEST_BITS; bits <= MOST_BITS; bits++)
        if (weir_bytes_equal_text(&value, numbers[bits - FEWEST_BITS]))
            return bits;
    return ABSENT;
}

static bool parse_parameter(weir_bytes text, int values[PARAMETER_COUNT])
{
    static const char *const names[] = {SERVER_FORGETS_NAME, CLIENT_FORGETS_NAME, SERVER_BITS_NAME,
                                        CLIENT_BITS_NAME};
    bool has_value = weir_bytes_find_byte(&text, 0, '=') != WEIR_NOT_FOUND;
    weir_bytes name, value;
    if (!weir_http_list_next(&text, '=', &name))
        return false;
    int which = 0;
    while (which < PARAMETER_COUNT && !weir_http_text_is(&name, names[which]))
        which++;
    if (which == PARAMETER_COUNT || values[which] != ABSENT)
        return false;
    if (!has_value) {
        values[which] = BARE;
        return which != SERVER_BITS;
    }
    if (which >= SERVER_BITS && weir_http_list_next(&text, '=', &value) && text.len == 0)
        values[which] = parse_bits(value);
    return values[which] != ABSENT;
}

/* Returns false for another extension, and for a parameter that is unknown, repeated or invalid. */
static bool parse_extension(weir_bytes text, int values[PARAMETER_COUNT])
{
    weir_bytes part;
    memset(values, ABSENT, PARAMETER_COUNT * sizeof *values);
    if (!weir_http_list_next(&text, ';', &part) || !weir_http_text_is(&part, NAME))
        return false;
    while (weir_http_list_next(&text, ';', &part))
        if (!parse_parameter(part, values))
            return false;
    return true;
}

static uint8_t usable_bits(int value)
{
    return value == ABSENT ? MOST_BITS : value == FEWEST_BITS ? 0 : (uint8_t)value;
}

const char *terms_offer(bool forget)
{
    return forget ? NAME "; " SERVER_FORGETS_NAME "; " CLIENT_FORGETS_NAME "; " CLIENT_BITS_NAME
                  : NAME "; " CLIENT_BITS_NAME;
}

struct terms terms_accept(weir_http_fields request, bool forget, struct terms_text *answer)
{
    struct field_items offers = {request, EXTENSIONS_FIELD};
    int values[PARAMETER_COUNT];
    for (weir_bytes offer; field_items_next(&offers, &offer);) {
        if (!parse_extension(offer, values) || values[SERVER_BITS] == FEWEST_BITS)
            continue;
        struct terms terms = {.agreed = true,
                              .we_forget = forget || values[SERVER_FORGETS],
                              .peer_forgets = forget || values[CLIENT_FORGETS],
                              .window_bits = usable_bits(values[SERVER_BITS])};
        int len = snprintf(answer->text, sizeof answer->text, NAME "%s%s",
                           terms.we_forget ? "; " SERVER_FORGETS_NAME : "",
                           terms.peer_forgets ? "; " CLIENT_FORGETS_NAME : "");
        if (values[SERVER_BITS])
            snprintf(answer->text + len, sizeof answer->text - (size_t)len, "; " SERVER_BITS_NAME "=%d",
                     terms.window_bits);
        return terms;
    }
    return (struct terms){0};
}

bool terms_confirm(weir_http_fields response, bool forget, struct terms *terms)
{
    struct field_items answers = {response, EXTENSIONS_FIELD};
    int values[PARAMETER_COUNT];
    weir_bytes answer;
    *terms = (struct terms){0};
    if (!field_items_next(&answers, &answer))
        return true;
    if (!parse_extension(answer, values) || values[CLIENT_BITS] == BARE ||
        field_items_next(&answers, &answer))
        return false;
    *terms = (struct terms){.agreed = true,
                            .we_forget = forget || values[CLIENT_FORGETS],
                            .peer_forgets = values[SERVER_FORGETS],
                            .window_bits = usable_bits(values[CLIENT_BITS])};
    return true;
}
