/* http_codings_fuzz.c: the decompressor on zstd and Brotli. Their libraries may notice a fault sooner in one
 * split than in another, so only bodies that are good must agree. */
#include "decoding.h"

#include <stdlib.h>
#include <weir/http.h>

/* Returns whether the body was good. */
static bool decode(const char *coding, weir_bytes input, size_t step, weir_buf *plain)
{
    weir_embedded *embedded;
    if (weir_embedded_new(NULL, &embedded, NULL) ||
        weir_pipeline_add(weir_embedded_channel(embedded),
                          weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.max_body_bytes = 100000,
                                                                         .zstd = true, .brotli = true))))
        abort();
    weir_http_field field = weir_http_field_of("Content-Encoding", coding);
    weir_embedded_feed(embedded, weir_msg_of(&weir_http_response_type,
                                             &WEIR_HTTP_RESPONSE(.status = 200, .fields = {&field, 1})));
    while (input.len) {
        weir_bytes piece = weir_bytes_take(&input, step);
        weir_embedded_feed(embedded, weir_msg_of_bytes(&piece));
    }
    weir_embedded_feed(embedded, weir_msg_of(&weir_http_end_type, &(weir_http_fields){0}));
    bool has_ended = false;
    for (weir_msg msg; weir_embedded_take_read(embedded, &msg); weir_msg_release(&msg)) {
        has_ended |= weir_msg_http_end(msg) != NULL;
        if (weir_msg_bytes(msg) && weir_buf_append_bytes(plain, weir_msg_bytes(msg)))
            abort();
    }
    if (has_ended == (weir_embedded_take_error(embedded, NULL) != 0) || plain->bytes.len > 100000)
        abort();
    weir_embedded_free(embedded);
    return has_ended;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    uint8_t setting = decoding_setting(&input);
    const char *coding = setting & 1 ? "br" : "zstd";
    if (!weir_http_has_coding(coding))
        return 0;
    weir_buf whole = {0}, split = {0};
    bool is_good = decode(coding, input, SIZE_MAX, &whole);
    if (decode(coding, input, 1 + setting / 2, &split) && is_good &&
        !weir_bytes_equal(&whole.bytes, &split.bytes))
        abort();
    weir_buf_release(&whole);
    weir_buf_release(&split);
    return 0;
}
