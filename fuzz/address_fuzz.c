/* address_fuzz.c: any text is refused with a clean message, or means the same when printed, padded or
 * shouted. */
#undef NDEBUG
#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir/base/address.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void expect_same(const char *text, const weir_endpoint *expected)
{
    weir_endpoint again;
    assert(weir_endpoint_parse(text, &again, NULL) == 0);
    assert(weir_address_equal(&again.address, &expected->address) && again.port == expected->port);
    assert(again.address.len || strcmp(again.host, expected->host) == 0);
}

static void check_variants(const char *text, const weir_endpoint *endpoint)
{
    char variant[512];
    if (endpoint->address.len) {
        expect_same(weir_address_text(&endpoint->address).text, endpoint);
    } else {
        snprintf(variant, sizeof variant, "%s:%u", endpoint->host, endpoint->port);
        expect_same(variant, endpoint);
    }
    if (snprintf(variant, sizeof variant, " \t%s\r\n", text) >= (int)sizeof variant)
        return;
    /* Paths and the names of interfaces keep their case. */
    for (char *c = variant; *c && *c != '%' && (*endpoint->host || *c != ':'); c++)
        *c = (char)toupper((unsigned char)*c);
    expect_same(variant, endpoint);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    weir_endpoint endpoint;
    weir_error error;
    if (weir_endpoint_parse(text, &endpoint, &error) == 0) {
        check_variants(text, &endpoint);
    } else {
        assert(error.code == WEIR_EINVAL && strstr(error.message, weir_strerror(WEIR_EINVAL)));
        assert(!strpbrk(error.message, "\r\n\33"));
    }
    free(text);
    return 0;
}
