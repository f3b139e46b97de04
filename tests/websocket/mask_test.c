/* mask_test.c: the vector code for masking, against a plain loop.
 * transports: none
 * sources: src/websocket/mask.c */
#include "support/random.h"
#include "support/test.h"
#include "websocket/mask.h"

#include <string.h>

static void masking_matches_a_byte_loop(void **unused)
{
    struct random random = {1};
    uint8_t from[350], to[350], key[MASK_BYTES], turning[MASK_BYTES];
    for (size_t len = 0; len <= 330; len++) {
        for (size_t offset = 0; offset < 17; offset += 2) {
            size_t cut = random_below(&random, len + 1);
            random_fill(&random, from, sizeof from);
            random_fill(&random, key, sizeof key);
            memcpy(turning, key, sizeof key);
            memset(to, 0, sizeof to);
            mask_copy(to + 1, from + offset, cut, turning);
            mask_copy(to + 1 + cut, from + offset + cut, len - cut, turning);
            for (size_t i = 0; i < len; i++)
                assert_int_equal(to[1 + i], from[offset + i] ^ key[i % MASK_BYTES]);
            assert_int_equal(to[0] | to[1 + len], 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masking_matches_a_byte_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
