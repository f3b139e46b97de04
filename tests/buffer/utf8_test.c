/* utf8_test.c: the UTF-8 check, scalar and vector, against the definition. transports: none */
#include "support/random.h"
#include "support/test.h"

#include <weir/buffer/utf8.h>

enum verdict { WHOLE, UNFINISHED, WRONG };

/* By the definition: the values that a sequence can still reach must include a legal one of that length. */
static enum verdict judge_by_value(const uint8_t *text, size_t len)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (size_t at = 0; at < len;) {
        uint8_t lead = text[at++];
        if (lead < 0x80)
            continue;
        if (lead < 0xc0 || lead >= 0xf8)
            return WRONG;
        size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1, missing = more;
        uint32_t value = lead & (0x3f >> more);
        for (; missing > 0 && at < len; missing--, at++) {
            if ((text[at] & 0xc0) != 0x80)
                return WRONG;
            value = value << 6 | (text[at] & 0x3f);
        }
        uint32_t low = value << 6 * missing, high = low + (1u << 6 * missing) - 1;
        if (high < least[more] || low > 0x10ffff || (more == 2 && low >= 0xd800 && high <= 0xdfff))
            return WRONG;
        if (missing > 0)
            return UNFINISHED;
    }
    return WHOLE;
}

/* A piece of under 35 bytes takes the scalar path. */
static void expect_same_verdict(const uint8_t *text, size_t len, size_t cut)
{
    weir_utf8 state = {0};
    bool good = weir_utf8_feed(&state, text, cut) && weir_utf8_feed(&state, text + cut, len - cut);
    assert_int_equal(!good                        ? WRONG
                     : weir_utf8_is_whole(&state) ? WHOLE
                                                  : UNFINISHED,
                     judge_by_value(text, len));
    weir_bytes whole = weir_bytes_of(text, len);
    assert_int_equal(weir_bytes_is_utf8(&whole), good && weir_utf8_is_whole(&state));
}

static void utf8_matches_the_definition_at_every_edge(void **unused)
{
    static const uint8_t edges[] = {0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2,
                                    0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf3, 0xf4, 0xf5, 0xff};
    enum { EDGES = sizeof edges };
    struct random random = {2};
    uint8_t text[160];
    for (size_t n = 0; n < EDGES * EDGES * EDGES * EDGES; n++) {
        size_t len = 4 + random_below(&random, sizeof text - 4), at = random_below(&random, len - 3);
        memset(text, 'a', len);
        for (size_t i = 0, digits = n; i < 4; i++, digits /= EDGES)
            text[at + i] = edges[digits % EDGES];
        expect_same_verdict(text, len, n % 2 ? 0 : at + random_below(&random, 5));
    }
}

static void utf8_sees_one_changed_byte_anywhere(void **unused)
{
    static const char *const characters[] = {"\xc3\xa9", "\xe2\x82\xac", "\xf0\x9f\x98\x80"};
    uint8_t text[150];
    for (size_t n = 0; n < 3; n++) {
        size_t width = strlen(characters[n]);
        for (size_t at = 0; at + width <= sizeof text; at++) {
            for (size_t changed = 0; changed <= width; changed++) {
                memset(text, 'a', sizeof text);
                memcpy(text + at, characters[n], width);
                if (changed < width)
                    text[at + changed] = 'a';
                expect_same_verdict(text, sizeof text, 0);
                expect_same_verdict(text, sizeof text, at + 1);
                expect_same_verdict(text, at + 1, 0);
            }
        }
    }
}

static void utf8_of_mixed_widths_with_any_byte_changed(void **unused)
{
    static const char *const characters[] = {"a",
                                             "\xc2\x80",
                                             "\xdf\xbf",
                                             "\xe0\xa0\x80",
                                             "\xed\x9f\xbf",
                                             "\xef\xbf\xbf",
                                             "\xf0\x90\x80\x80",
                                             "\xf4\x8f\xbf\xbf"};
    struct random random = {3};
    for (size_t round = 0; round < 20000; round++) {
        char text[256] = "";
        for (size_t count = 1 + random_below(&random, 60); count > 0; count--)
            strcat(text, characters[random_below(&random, 8)]);
        size_t len = 1 + random_below(&random, strlen(text));
        if (round % 2)
            text[random_below(&random, len)] = (char)random_next(&random);
        expect_same_verdict((const uint8_t *)text, len, random_below(&random, len));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_matches_the_definition_at_every_edge),
        cmocka_unit_test(utf8_sees_one_changed_byte_anywhere),
        cmocka_unit_test(utf8_of_mixed_widths_with_any_byte_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
