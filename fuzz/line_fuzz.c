/* line_fuzz.c: the line decoder, with any settings. */
#include "decoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    uint8_t bits = decoding_setting(&input);
    weir_line_options options = WEIR_LINE(.max_bytes = bits >> 3, .keep_ending = bits & 1,
                                          .report_at_end = bits & 2, .allow_unterminated = bits & 4);
    decoding_check(weir_line_decoder(&options), input, decoding_record_frame);
    return 0;
}
