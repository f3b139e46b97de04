/* delimiter_fuzz.c: the delimiter decoder, with any settings. */
#include "decoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    uint8_t bits = decoding_setting(&input), lengths = decoding_setting(&input);
    weir_bytes delimiters[4];
    size_t count = 1 + (bits >> 2 & 3);
    for (size_t i = 0; i < count; i++)
        delimiters[i] = weir_bytes_take(&input, 1 + (lengths >> 2 * i & 3));
    weir_delimiter_options options =
        WEIR_DELIMITER(.delimiters = delimiters, .count = count, .max_bytes = bits >> 4,
                       .keep_delimiter = bits & 1, .report_at_end = bits & 2);
    decoding_check(weir_delimiter_decoder(&options), input, decoding_record_frame);
    return 0;
}
