/* alt_svc.c: reads the Alt-Svc field (RFC 7838 section 3), such as: h3=":443"; ma=3600, h2="other:8443" */
#include "http/client/alternative.h"
#include "http/message/rules.h"
#include "support/ascii.h"

enum { DEFAULT_MAX_AGE_S = 24 * 3600 };

/* Another host would let a server aim its clients' packets wherever it likes. */
static bool read_port(weir_bytes authority, weir_bytes host, uint16_t *port)
{
    const uint8_t *colon = authority.len ? memrchr(authority.data, ':', authority.len) : NULL;
    if (!colon)
        return false;
    const weir_bytes named = http_between(authority.data, colon);
    if (named.len && !http_same_text(&named, &host))
        return false;
    uint64_t number;
    if (!ascii_parse_decimal(colon + 1, authority.len - named.len - 1, &number) || !number ||
        number > UINT16_MAX)
        return false;
    *port = (uint16_t)number;
    return true;
}

static uint32_t read_max_age(weir_bytes parameters)
{
    weir_http_field parameter;
    uint64_t seconds;
    while (http_parameter_next(&parameters, &parameter))
        if (weir_http_text_is(&parameter.name, "ma") &&
            ascii_parse_decimal(parameter.value.data, parameter.value.len, &seconds))
            return (uint32_t)MIN(seconds, UINT32_MAX);
    return DEFAULT_MAX_AGE_S;
}

bool http_alt_svc_find(weir_bytes value, const char *alpn, weir_bytes host, uint16_t *port,
                       uint32_t *max_age_s)
{
    weir_bytes service;
    weir_http_field offer;
    while (weir_http_list_next(&value, ',', &service)) {
        if (http_parameter_next(&service, &offer) && weir_http_text_is(&offer.name, alpn) &&
            read_port(offer.value, host, port)) {
            *max_age_s = read_max_age(service);
            return true;
        }
    }
    return false;
}
