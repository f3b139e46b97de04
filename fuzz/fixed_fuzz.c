/* fixed_fuzz.c: the fixed-length decoder. */
#include "decoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    weir_fixed_options options = WEIR_FIXED(.frame_bytes = decoding_setting(&input));
    decoding_check(weir_fixed_decoder(&options), input, decoding_record_frame);
    return 0;
}
