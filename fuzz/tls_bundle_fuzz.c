/* tls_bundle_fuzz.c: any bytes, as a file of certificates and keys. A refusal must say why, and the kind of
 * line end must change nothing in text. */
#include "tls/bundle.h"

#include <openssl/err.h>
#include <stdlib.h>
#include <weir/tls.h>

/* Returns the number of certificates, or an error. */
static int parse(const uint8_t *data, size_t size, uint8_t line_end)
{
    struct tls_bundle bundle = {.wants_key = true};
    weir_error error = {0};
    uint8_t *copy = malloc(size);
    for (size_t i = 0; i < size; i++)
        copy[i] = data[i] == '\n' ? line_end : data[i];
    int err = tls_bundle_parse(&bundle, copy, size, &error);
    if (err != error.code)
        abort();
    int count = sk_X509_num(bundle.certificates);
    tls_bundle_free(&bundle);
    free(copy);
    ERR_clear_error();
    return err ? err : count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int result = parse(data, size, '\n');
    bool may_hold_der = size == 0 || memchr(data, '0', size);
    if (!may_hold_der && result != parse(data, size, '\r'))
        abort();
    return 0;
}
