/* bundle.c: finds the PEM blocks and DER objects in a file.
 * OpenSSL's reader passes over a block whose first line is not exact, which would shorten a chain unseen.
 * Here, whatever looks like part of a block is either read or refused. */
#include "tls/bundle.h"

#include <ctype.h>
#include <openssl/err.h>
#include <string.h>

#define DASHES "-----"
#define BEGIN DASHES "BEGIN "
#define END DASHES "END "

enum { LABEL_MAX = 64, HEADERS_MAX = 256 };

static const uint8_t *find(weir_bytes text, const char *words)
{
    return memmem(text.data, text.len, words, strlen(words));
}

static bool starts_with(weir_bytes text, const char *words)
{
    return text.len >= strlen(words) && memcmp(text.data, words, strlen(words)) == 0;
}

static weir_bytes take_line(weir_bytes *text)
{
    size_t len = 0;
    while (len < text->len && text->data[len] != '\n' && text->data[len] != '\r')
        len++;
    return weir_bytes_take(text, len);
}

/* Spaces, line ends, and the bytes of what does not show, such as a byte-order mark or a no-break space. */
static void skip_blanks(weir_bytes *text)
{
    while (text->len > 0 && (text->data[0] <= ' ' || text->data[0] > '~'))
        weir_bytes_skip(text, 1);
}

static bool is_base64(uint8_t c)
{
    return c < 0x80 && (isalnum(c) || c == '+' || c == '/' || c == '=');
}

/* Whether a line of the text between blocks is what remains of one. In base64, long DER begins with "MI". */
static bool is_remnant(weir_bytes line)
{
    size_t run = 0;
    while (run < line.len && is_base64(line.data[run]))
        run++;
    return find(line, "-BEGIN ") || find(line, "-END ") || find(line, "BEGIN CERTIFICATE") ||
           find(line, "END CERTIFICATE") || (run >= 60 && starts_with(line, "MI"));
}

/* What is wrong with a line that lies between the items, or NULL if it is only text. */
static const char *fault_of_line(weir_bytes line)
{
    static const char name_attribute[] = "\6\3\x55\4"; /* in DER, each part of a subject has this */
    static const char begin_in_base64[] = "LS0tLS1CRUdJTi";
    if (find(line, name_attribute))
        return "it holds DER data whose start is damaged";
    if (line.data[0] == '#')
        return NULL;
    if (starts_with(line, begin_in_base64))
        return "it is PEM that was put into base64 once more: decode it";
    return is_remnant(line) ? "a PEM block must begin with a line such as " BEGIN "CERTIFICATE" DASHES : NULL;
}

/* BER may leave a length open, as some PKCS#7 and PKCS#12 files do. Then only reading finds the end. */
static size_t open_length(weir_bytes rest)
{
    const uint8_t *end = rest.data;
    ASN1_TYPE *whole = d2i_ASN1_TYPE(NULL, &end, (long)rest.len);
    size_t len = whole ? (size_t)(end - rest.data) : rest.len;
    ASN1_TYPE_free(whole);
    return len;
}

/* The length of the DER sequence that `rest` claims to begin with, which may be more than it has; or 0. */
static size_t der_length(weir_bytes rest)
{
    if (rest.len < 4 || rest.data[0] != (V_ASN1_SEQUENCE | V_ASN1_CONSTRUCTED))
        return 0;
    /* A short sequence begins with "0" and a letter, as text may. Only keys are so short. */
    if (rest.data[1] < 0x80)
        return rest.data[2] == V_ASN1_INTEGER ? 2u + rest.data[1] : 0;
    size_t digits = rest.data[1] - 0x80u, len = 0;
    if (digits == 0)
        return open_length(rest);
    if (digits > 4 || 2 + digits > rest.len)
        return 0;
    for (size_t i = 0; i < digits; i++)
        len = len << 8 | rest.data[2 + i];
    return 2 + digits + len;
}

/* Copies the lines such as "DEK-Info: ..." that come first in an old encrypted key. */
static void take_headers(weir_bytes *body, char headers[HEADERS_MAX])
{
    for (size_t len = 0;;) {
        skip_blanks(body);
        weir_bytes rest = *body, line = take_line(&rest);
        if (!find(line, ":") || len + line.len + 2 > HEADERS_MAX)
            return;
        memcpy(headers + len, line.data, line.len);
        len += line.len;
        headers[len++] = '\n';
        *body = rest;
    }
}

/* Decodes in place. Returns the length, or -1. */
static long decode_base64(weir_bytes body, uint8_t *to)
{
    int len = 0;
    for (skip_blanks(&body); body.len > 0; weir_bytes_skip(&body, 1), skip_blanks(&body)) {
        if (!is_base64(body.data[0]))
            return -1;
        to[len++] = body.data[0];
    }
    if (len == 0)
        return -1;
    int padding = (to[len - 1] == '=') + (len > 1 && to[len - 2] == '=');
    len = EVP_DecodeBlock(to, to, len);
    return len < 0 ? -1 : len - padding;
}

/* `rest` begins with BEGIN. The block is decoded in a copy, so that lines can still be counted. */
static int take_block(struct tls_bundle *bundle, weir_bytes *rest, weir_error *error)
{
    char label[LABEL_MAX] = "", headers[HEADERS_MAX] = "", last_line[LABEL_MAX + sizeof END DASHES];
    weir_bytes_skip(rest, strlen(BEGIN));
    weir_bytes ahead = *rest, line = take_line(&ahead);
    const uint8_t *label_end = find(line, DASHES);
    if (!label_end || label_end - line.data >= LABEL_MAX)
        return weir_error_set(error, WEIR_ETLS, "a BEGIN line does not end in five dashes");
    memcpy(label, line.data, (size_t)(label_end - line.data));
    weir_bytes_skip(rest, (size_t)(label_end - line.data) + strlen(DASHES));

    snprintf(last_line, sizeof last_line, END "%s" DASHES, label);
    const uint8_t *end = find(*rest, DASHES);
    weir_bytes body = weir_bytes_take(rest, end ? (size_t)(end - rest->data) : rest->len);
    if (!starts_with(*rest, last_line))
        return weir_error_set(error, WEIR_ETLS, "the block is cut short: it lacks the line %s", last_line);
    weir_bytes_skip(rest, strlen(last_line));

    take_headers(&body, headers);
    uint8_t *der = OPENSSL_malloc(body.len + 1);
    if (!der)
        return weir_error_set(error, WEIR_ENOMEM, "decode a PEM block");
    long len = decode_base64(body, der);
    int err = len < 0 ? weir_error_set(error, WEIR_ETLS, "the %s block is damaged: %s", label,
                                       find(body, "\\n") ? "its line ends are written as \\n"
                                                         : "it is not whole base64")
                      : tls_bundle_add(bundle, label, headers, der, len, error);
    OPENSSL_clear_free(der, body.len + 1);
    return err;
}

static int take_item(struct tls_bundle *bundle, weir_bytes *rest, weir_error *error)
{
    size_t len = der_length(*rest);
    if (len > rest->len)
        return weir_error_set(error, WEIR_ETLS, "DER data is cut short: it has %zu of %zu bytes", rest->len,
                              len);
    if (len > 0)
        return tls_bundle_add(bundle, NULL, NULL, (uint8_t *)(uintptr_t)weir_bytes_take(rest, len).data,
                              (long)len, error);
    if (starts_with(*rest, BEGIN))
        return take_block(bundle, rest, error);
    const char *fault = fault_of_line(take_line(rest));
    return fault ? weir_error_set(error, WEIR_ETLS, "%s", fault) : 0;
}

/* PowerShell writes UTF-16, even when it appends to a file that is not. PEM is ASCII, so zeros can go. */
static size_t narrow_utf16(uint8_t *data, size_t len)
{
    static const char wide_begin[] = "-\0B\0E\0G\0I\0N";
    if (!memmem(data, len, wide_begin, sizeof wide_begin - 1))
        return len;
    size_t kept = 0;
    for (size_t i = 0; i < len; i++)
        if (data[i])
            data[kept++] = data[i];
    return kept;
}

static size_t line_number(const uint8_t *start, const uint8_t *place)
{
    size_t number = 1;
    for (const uint8_t *c = start; c < place; c++)
        number += *c == '\n' || (*c == '\r' && c[1] != '\n');
    return number;
}

int tls_bundle_parse(struct tls_bundle *bundle, uint8_t *data, size_t len, weir_error *error)
{
    bundle->certificates = sk_X509_new_null();
    bundle->revocations = sk_X509_CRL_new_null();
    if (!bundle->certificates || !bundle->revocations)
        return weir_error_set(error, WEIR_ENOMEM, "list its certificates");
    weir_bytes rest = weir_bytes_of(data, narrow_utf16(data, len));
    if (starts_with(rest, "\xfe\xed\xfe\xed"))
        return weir_error_set(error, WEIR_ETLS, "it is a Java key store, which keytool can make PKCS#12");
    for (skip_blanks(&rest); rest.len > 0; skip_blanks(&rest)) {
        weir_bytes item = rest;
        int err = take_item(bundle, &rest, error);
        if (err && der_length(item) == 0)
            weir_error_prefix(error, "line %zu", line_number(data, item.data));
        ERR_clear_error();
        if (err)
            return err;
    }
    return 0;
}

void tls_bundle_free(struct tls_bundle *bundle)
{
    sk_X509_pop_free(bundle->certificates, X509_free);
    sk_X509_CRL_pop_free(bundle->revocations, X509_CRL_free);
    EVP_PKEY_free(bundle->key);
}
