/* text.c: OpenSSL's failures in words, and host names in one spelling. */
#include "support/ascii.h"
#include "tls/profile.h"

#include <openssl/err.h>
#include <weir/base/memory.h>

const char *tls_text_take_reason(void)
{
    /* The oldest entry is the cause; later ones only name the layers that it passed through. */
    unsigned long code = ERR_peek_error();
    const char *reason =
        ERR_SYSTEM_ERROR(code) ? weir_strerror(-ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    ERR_clear_error();
    return reason ? reason : "OpenSSL gave no reason";
}

int tls_text_encode_alpn(const char *list, uint8_t **wire, size_t *wire_len)
{
    *wire_len = 0;
    uint8_t *to = *wire = weir_malloc(strlen(list) + 1);
    if (!to)
        return WEIR_ENOMEM;
    for (const char *name = list + strspn(list, ", "); *name; name += strspn(name, ", ")) {
        size_t len = strcspn(name, ", ");
        if (len > UINT8_MAX || *wire_len + len >= UINT16_MAX)
            return WEIR_EINVAL;
        to[(*wire_len)++] = (uint8_t)len;
        memcpy(to + *wire_len, name, len);
        *wire_len += len;
        name += len;
    }
    return 0;
}

bool tls_text_copy_host(const char *host, size_t len, char name[TLS_NAME_MAX + 1])
{
    if (len > 0 && host[len - 1] == '.')
        len--;
    /* To OpenSSL, an empty name matches every certificate, and a leading dot every subdomain. */
    if (len == 0 || len > TLS_NAME_MAX || host[0] == '.')
        return false;
    for (size_t i = 0; i < len; i++) {
        unsigned char c = (unsigned char)host[i];
        if (c <= ' ' || c > '~')
            return false;
        name[i] = (char)ascii_lower(c);
    }
    name[len] = '\0';
    return true;
}
