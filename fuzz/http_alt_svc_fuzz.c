/* http_alt_svc_fuzz.c: any Alt-Svc value. What is found has a port, and services before it change nothing. */
#undef NDEBUG
#include "http/client/alternative.h"

#include <assert.h>
#include <weir/http.h>
#include <weir/weir.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes host = weir_bytes_of_text("a.example");
    uint16_t port = 0, port_again = 0;
    uint32_t max_age_s = 0, max_age_again_s = 0;
    bool found = http_alt_svc_find(weir_bytes_of(data, size), "h3", host, &port, &max_age_s);
    assert(found == (port != 0));
    weir_buf longer = {0};
    assert(!weir_buf_append_text(&longer, "h2=\":1\"; ma=2, h3=\"b.example:3\", ") &&
           !weir_buf_append(&longer, data, size));
    assert(http_alt_svc_find(longer.bytes, "h3", host, &port_again, &max_age_again_s) == found);
    assert(port_again == port && max_age_again_s == max_age_s);
    weir_buf_release(&longer);
    return 0;
}
