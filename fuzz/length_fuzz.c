/* length_fuzz.c: the length-field decoder, with any settings. */
#include "decoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    uint8_t bits = decoding_setting(&input);
    weir_length_decoder_options options =
        WEIR_LENGTH_DECODER(.field_bytes = bits >> 4, .little_endian = bits & 1, .report_at_end = bits & 2);
    options.max_bytes = bits & 4 ? WEIR_UNLIMITED : decoding_setting(&input);
    options.offset_bytes = decoding_setting(&input) % 8;
    options.strip_bytes = decoding_setting(&input) % 16;
    weir_bytes_read_int(&input, bits & 8 ? WEIR_BE64 : WEIR_BYTE, &options.adjust_bytes);
    decoding_check(weir_length_decoder(&options), input, decoding_record_frame);
    return 0;
}
