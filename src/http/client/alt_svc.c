/* alt_svc.c: reads the Alt-Svc field (RFC 7838 section 3), such as: h3=":443"; ma=3600, h2="other:8443" */
#include "http/client/alternative.h"
#include "http/message/rules.h"
#include "support/ascii.h"

#include <strings.h>

enum { DEFAULT_MAX_AGE_S = 24 * 3600 };

/* Splits name=value, and drops the value's quotes. No value that is of use here needs an escape. */
static bool split_pair(weir_bytes pair, weir_bytes *name, weir_bytes *value)
{
    const uint8_t *equals = memchr(pair.data, '=', pair.len);
    if (!equals)
        return false;
    *name = weir_bytes_take(&pair, (size_t)(equals - pair.data));
    *name = http_trimmed(name);
    weir_bytes_skip(&pair, 1);
    *value = http_trimmed(&pair);
    if (value->len >= 2 && value->data[0] == '"' && value->data[value->len - 1] == '"')
        *value = weir_bytes_of(value->data + 1, value->len - 2);
    return true;
}

/* Another host would let a server aim its clients' packets wherever it likes. */
static bool read_port(weir_bytes authority, weir_bytes host, uint16_t *port)
{
    const uint8_t *colon = memrchr(authority.data, ':', authority.len);
    if (!colon)
        return false;
    size_t host_len = (size_t)(colon - authority.data);
    if (host_len && (host_len != host.len ||
                     strncasecmp((const char *)authority.data, (const char *)host.data, host_len) != 0))
        return false;
    uint64_t number;
    if (!ascii_parse_decimal(colon + 1, authority.len - host_len - 1, &number) || !number ||
        number > UINT16_MAX)
        return false;
    *port = (uint16_t)number;
    return true;
}

static uint32_t read_max_age(weir_bytes parameters)
{
    weir_bytes pair, name, value;
    uint64_t seconds;
    while (weir_http_list_next(&parameters, ';', &pair))
        if (split_pair(pair, &name, &value) && weir_http_text_is(&name, "ma") &&
            ascii_parse_decimal(value.data, value.len, &seconds))
            return (uint32_t)MIN(seconds, UINT32_MAX);
    return DEFAULT_MAX_AGE_S;
}

bool http_alt_svc_find(weir_bytes value, const char *alpn, weir_bytes host, uint16_t *port,
                       uint32_t *max_age_s)
{
    weir_bytes service, pair, protocol, authority;
    while (weir_http_list_next(&value, ',', &service)) {
        if (weir_http_list_next(&service, ';', &pair) && split_pair(pair, &protocol, &authority) &&
            weir_http_text_is(&protocol, alpn) && read_port(authority, host, port)) {
            *max_age_s = read_max_age(service);
            return true;
        }
    }
    return false;
}
