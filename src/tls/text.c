/* text.c: OpenSSL's failures in words, and host names in one spelling. */
#include "support/ascii.h"
#include "tls/profile.h"

#include <openssl/err.h>

const char *tls_text_take_reason(void)
{
    /* The oldest entry is the cause; later ones only name the layers that it passed through. */
    unsigned long code = ERR_peek_error();
    const char *reason =
        ERR_SYSTEM_ERROR(code) ? weir_strerror(-ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    ERR_clear_error();
    return reason ? reason : "OpenSSL gave no reason";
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
