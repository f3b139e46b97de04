/* tls_records_fuzz.c: compact TLS must accept and refuse the same streams of records as libssl. */
#include "tls_forger.h"

#include <stdlib.h>
#include <weir/tls.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool refused;
    const char *difference = forger_compare_modes(weir_bytes_of(data, size), &refused);
    if (difference) {
        fprintf(stderr, "the modes differ in %s\n", difference);
        abort();
    }
    return 0;
}
