/* varint_fuzz.c: the varint decoder. */
#include "decoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    weir_varint_decoder_options options = WEIR_VARINT_DECODER(.max_bytes = decoding_setting(&input));
    decoding_check(weir_varint_decoder(&options), input, decoding_record_frame);
    return 0;
}
