/* zlib_fuzz.c: the zlib decoder, in each format. */
#include "decoding.h"

#include <weir/zlib.h>

/* Where the pieces end does depend on the reads. */
static void record_stream(weir_buf *record, weir_msg msg)
{
    weir_buf_append(record, weir_msg_bytes(msg)->data, weir_msg_bytes(msg)->len);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    uint8_t bits = decoding_setting(&input);
    weir_zlib_decoder_options options =
        WEIR_ZLIB_DECODER(.format = bits & 3, .max_bytes = 1 + (size_t)(bits >> 2) * 2000);
    decoding_check(weir_zlib_decoder(&options), input, record_stream);
    return 0;
}
