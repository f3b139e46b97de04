/* frames_test.c: the stock frame codecs, beyond what frames.tsv records. transports: none */
#include "support/random.h"
#include "support/rig.h"

#define BYTES(literal) weir_bytes_of(literal, sizeof(literal) - 1)
#define DELIMITERS(...)                                                                                      \
    .delimiters = (weir_bytes[]){__VA_ARGS__},                                                               \
    .count = sizeof((weir_bytes[]){__VA_ARGS__}) / sizeof(weir_bytes)

enum { MIB = 1 << 20 };

/* Notes frames as "text|" and errors as "<long>" or "<corrupt>", in the order in which they come. */
static int note_frame(weir_ctx *ctx, weir_msg msg)
{
    const weir_bytes *frame = weir_msg_bytes(msg);
    assert_int_equal(weir_buf_append(weir_ctx_arg(ctx), frame->data, frame->len), 0);
    return weir_buf_append_text(weir_ctx_arg(ctx), "|");
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    assert_true(error->code == WEIR_ETOOLONG || error->code == WEIR_EPROTO);
    return weir_buf_append_text(weir_ctx_arg(ctx), error->code == WEIR_EPROTO ? "<corrupt>" : "<long>");
}

static const weir_handler notes = WEIR_HANDLER(.read = note_frame, .error = note_error);

/* Bit N of `cuts`, which repeats, ends a read after byte N. */
static weir_buf decode_cut(weir_stage decoder, weir_bytes input, uint64_t cuts)
{
    weir_buf events = {0};
    weir_embedded *rig = rig_new(decoder, weir_stage_of(&notes, &events));
    for (size_t at = 0, start = 0; at < input.len; at++) {
        if (at + 1 == input.len || cuts >> at % 64 & 1) {
            assert_int_equal(weir_embedded_feed_data(rig, input.data + start, at + 1 - start), 0);
            start = at + 1;
        }
    }
    weir_embedded_end_input(rig);
    rig_free(rig);
    return events;
}

static void expect_events(weir_stage decoder, weir_bytes input, uint64_t cuts, weir_bytes expected)
{
    weir_buf events = decode_cut(decoder, input, cuts);
    if (!weir_bytes_equal(&events.bytes, &expected))
        fail_msg("\"%.*s\" cut at %#lx gave \"%.*s\", not \"%.*s\"", (int)input.len, input.data, cuts,
                 (int)events.bytes.len, events.bytes.data, (int)expected.len, expected.data);
    weir_buf_release(&events);
}

/* Tries every way to split a short input. */
#define expect_always(decoder, input, expected) expect_on_every_split(decoder, BYTES(input), BYTES(expected))
static void expect_on_every_split(weir_stage decoder, weir_bytes input, weir_bytes expected)
{
    assert_in_range(input.len, 1, 12);
    for (uint64_t cuts = 0; cuts < UINT64_C(1) << (input.len - 1); cuts++)
        expect_events(decoder, input, cuts, expected);
}

static void an_ending_may_straddle_the_limit(void **unused)
{
    for (int late = 0; late < 2; late++) {
        expect_always(weir_line_decoder(&WEIR_LINE(.max_bytes = 3, .report_at_end = late)), "abc\r\nd\n",
                      "abc|d|");
        expect_always(weir_line_decoder(&WEIR_LINE(.max_bytes = 3, .report_at_end = late)), "abc\r\r\nd\n",
                      "<long>d|");
        expect_always(weir_delimiter_decoder(
                          &WEIR_DELIMITER(DELIMITERS(BYTES("<=>")), .max_bytes = 2, .report_at_end = late)),
                      "ab<=>c<=>", "ab|c|");
    }
}

static void a_split_delimiter_ends_an_oversized_frame(void **unused)
{
    for (int late = 0; late < 2; late++)
        expect_always(weir_delimiter_decoder(
                          &WEIR_DELIMITER(DELIMITERS(BYTES("<<>")), .max_bytes = 1, .report_at_end = late)),
                      "a<<<>b<<>", "<long>b|");
}

static void a_delimiter_inside_a_longer_one_waits_for_it(void **unused)
{
    weir_delimiter_options options = WEIR_DELIMITER(DELIMITERS(BYTES("-"), BYTES("<-->")));
    expect_always(weir_delimiter_decoder(&options), "a<-->b-", "a|b|");
    expect_always(weir_delimiter_decoder(&options), "a<--b-", "a<||b|");
    expect_always(weir_delimiter_decoder(&options), "a<--", "a<||");
    expect_always(
        weir_delimiter_decoder(&WEIR_DELIMITER(DELIMITERS(BYTES("--"), BYTES("-")), .keep_delimiter = true)),
        "a--b-c-", "a--|b-|c-|");
}

static void long_varints_may_be_split(void **unused)
{
    expect_always(weir_varint_decoder(NULL), "\x82\x80\x80\x00hi\x01!", "hi|!|");
    expect_always(weir_varint_decoder(NULL), "\x82\x80\x80\x80\x00hi\x00", "hi||");
    expect_always(weir_varint_decoder(NULL), "\x80\x80\x80\x80\x08\x01!", "<corrupt>");
    expect_always(weir_varint_decoder(NULL), "\xff\xff\xff\xff\x07\x01!", "<long>");
    expect_always(weir_varint_decoder(&WEIR_VARINT_DECODER(.max_bytes = 2)), "\x03xyz\x02hi", "<long>hi|");
}

static void an_unfinished_last_frame_is_dropped_unless_allowed(void **unused)
{
    expect_always(weir_line_decoder(NULL), "a\nb", "a|");
    expect_always(weir_line_decoder(&WEIR_LINE(.allow_unterminated = true)), "a\nb\r", "a|b|");
    expect_always(weir_line_decoder(&WEIR_LINE(.allow_unterminated = true, .max_bytes = 2)), "a\nbcde",
                  "a|<long>");
    expect_always(weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = 2)), "abc", "ab|");
    expect_always(weir_length_decoder(&WEIR_LENGTH_DECODER(.field_bytes = 1, .strip_bytes = 1)), "\1x\2y",
                  "x|");
}

static void huge_length_fields_do_not_wrap(void **unused)
{
    weir_length_decoder_options options = WEIR_LENGTH_DECODER(.field_bytes = 8, .max_bytes = WEIR_UNLIMITED);
    expect_always(weir_length_decoder(&options), "\xff\xff\xff\xff\xff\xff\xff\xf9x", "<corrupt>");
    expect_always(weir_length_decoder(&options), "\x7f\xff\xff\xff\xff\xff\xff\xf8x", "<corrupt>");
    options.max_bytes = 0;
    expect_always(weir_length_decoder(&options), "\x7f\xff\xff\xff\xff\xff\xff\xf7x", "<long>");
}

static weir_bytes random_text(struct random *random, uint8_t *text, size_t len, const char *alphabet)
{
    for (size_t i = 0; i < len; i++)
        text[i] = (uint8_t)alphabet[random_below(random, strlen(alphabet))];
    return weir_bytes_of(text, len);
}

/* The rule for delimiters, said directly, for a whole input. */
static weir_buf model_delimiter(const weir_delimiter_options *options, weir_bytes input)
{
    weir_buf events = {0};
    for (;;) {
        size_t at = WEIR_NOT_FOUND, len = 0;
        for (const weir_bytes *each = options->delimiters; each < options->delimiters + options->count;
             each++) {
            size_t found = weir_bytes_find(&input, 0, each->data, each->len);
            if (found < at)
                at = found, len = each->len;
        }
        if (!len && input.len > options->max_bytes && !options->report_at_end)
            weir_buf_append_text(&events, "<long>");
        if (!len)
            return events;
        if (at > options->max_bytes)
            weir_buf_append_text(&events, "<long>");
        else
            weir_buf_printf(&events, "%.*s|", (int)(at + options->keep_delimiter * len), input.data);
        weir_bytes_skip(&input, at + len);
    }
}

static void delimiters_follow_their_rule_on_any_split(void **unused)
{
    struct random random = {1};
    for (int round = 0; round < 1500; round++) {
        uint8_t text[48], words[3][4];
        weir_bytes delimiters[3], input = random_text(&random, text, sizeof text, "abc");
        for (size_t i = 0; i < 3; i++)
            delimiters[i] = random_text(&random, words[i], 1 + random_below(&random, 4), "abc");
        weir_delimiter_options options =
            WEIR_DELIMITER(.delimiters = delimiters, .count = 1 + random_below(&random, 3),
                           .max_bytes = 1 + random_below(&random, 8), .keep_delimiter = round & 1,
                           .report_at_end = round & 2);
        weir_buf expected = model_delimiter(&options, input);
        uint64_t cuts[] = {0, UINT64_MAX, random_next(&random)};
        for (size_t i = 0; i < 3; i++)
            expect_events(weir_delimiter_decoder(&options), input, cuts[i], expected.bytes);
        weir_buf_release(&expected);
    }
}

static void expect_no_effect_of_splits(struct random *random, weir_stage decoder, weir_bytes input)
{
    weir_buf whole = decode_cut(decoder, input, 0);
    expect_events(decoder, input, UINT64_MAX, whole.bytes);
    expect_events(decoder, input, random_next(random), whole.bytes);
    weir_buf_release(&whole);
}

static void no_split_changes_the_other_decoders(void **unused)
{
    struct random random = {2};
    for (int round = 0; round < 400; round++) {
        uint8_t text[48];
        size_t max = 4 + random_below(&random, 6);
        expect_no_effect_of_splits(
            &random,
            weir_line_decoder(&WEIR_LINE(.max_bytes = max - 3, .keep_ending = round & 1,
                                         .report_at_end = round & 2, .allow_unterminated = round & 4)),
            random_text(&random, text, sizeof text, "ab\r\r\n"));
        expect_no_effect_of_splits(&random, weir_varint_decoder(&WEIR_VARINT_DECODER(.max_bytes = max)),
                                   random_text(&random, text, sizeof text, "\1\1\2\3\5\11\1\2\3\5\11\x80"));
        weir_length_decoder_options length =
            WEIR_LENGTH_DECODER(.max_bytes = max, .offset_bytes = random_below(&random, 3), .field_bytes = 1,
                                .adjust_bytes = (int64_t)random_below(&random, 5) - 2,
                                .strip_bytes = random_below(&random, 4), .report_at_end = round & 1);
        expect_no_effect_of_splits(&random, weir_length_decoder(&length),
                                   random_text(&random, text, sizeof text, "\1\2\3\4\5\11"));
    }
}

/* Sends `len` bytes of 'x' between `head` and `tail`, and checks that no more than `most_kept` ever wait. */
static void feed_filler(weir_embedded *rig, weir_bytes head, size_t len, weir_bytes tail, size_t most_kept)
{
    static uint8_t filler[16 << 10];
    memset(filler, 'x', sizeof filler);
    weir_embedded_feed(rig, weir_msg_of_bytes(&head));
    for (size_t step; (step = len < sizeof filler ? len : sizeof filler); len -= step) {
        weir_embedded_feed_data(rig, filler, step);
        assert_in_range(weir_pipeline_undecoded_bytes(weir_embedded_channel(rig)), 0, most_kept);
    }
    weir_embedded_feed(rig, weir_msg_of_bytes(&tail));
}

static void defaults_take_the_longest_frame_and_skip_a_longer_one_unstored(void **unused)
{
    const struct {
        weir_stage decoder;
        size_t longest, most_kept;
        weir_bytes head, longer_head, tail, next;
    } cases[] = {
        {weir_line_decoder(NULL), 64 << 10, 64 << 10, BYTES(""), BYTES(""), BYTES("\r\n"), BYTES("ok\n")},
        {weir_delimiter_decoder(&WEIR_DELIMITER(DELIMITERS(BYTES(";;")))), 64 << 10, 64 << 10, BYTES(""),
         BYTES(""), BYTES(";;"), BYTES("ok;;")},
        {weir_length_decoder(&WEIR_LENGTH_DECODER(.strip_bytes = 4)), 16 * MIB - 4, 0,
         BYTES("\0\xff\xff\xfc"), BYTES("\0\xff\xff\xfd"), BYTES(""), BYTES("\0\0\0\2ok")},
        {weir_varint_decoder(NULL), 16 * MIB, 0, BYTES("\x80\x80\x80\x08"), BYTES("\x81\x80\x80\x08"),
         BYTES(""), BYTES("\2ok")},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_embedded *rig = rig_new(cases[i].decoder);
        feed_filler(rig, cases[i].head, cases[i].longest, cases[i].tail, SIZE_MAX);
        assert_int_equal(rig_take_reads(rig, NULL), cases[i].longest);
        feed_filler(rig, cases[i].longer_head, cases[i].longest + 1, cases[i].tail, cases[i].most_kept);
        rig_expect_error(rig, WEIR_ETOOLONG, "max_bytes");
        if (cases[i].most_kept) {
            feed_filler(rig, cases[i].head, MIB, cases[i].tail, cases[i].most_kept);
            rig_expect_error(rig, WEIR_ETOOLONG, "max_bytes");
        }
        weir_embedded_feed(rig, weir_msg_of_bytes(&cases[i].next));
        rig_expect_reads(rig, "ok|");
        rig_free(rig);
    }
}

/* Quadratic time would take minutes here. The benchmark "trickle" has the figures. */
static void a_large_frame_may_come_a_byte_at_a_time(void **unused)
{
    enum { LEN = 2 * MIB };
    const struct {
        weir_stage decoder;
        weir_bytes head, tail;
    } cases[] = {
        {weir_line_decoder(&WEIR_LINE(.max_bytes = LEN)), BYTES(""), BYTES("\r\n")},
        {weir_delimiter_decoder(&WEIR_DELIMITER(DELIMITERS(BYTES("xy"), BYTES(";")), .max_bytes = LEN)),
         BYTES(""), BYTES(";")},
        {weir_varint_decoder(NULL), BYTES("\x80\x80\x80\x01"), BYTES("")},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_embedded *rig = rig_new(weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = 1)), cases[i].decoder);
        feed_filler(rig, cases[i].head, LEN, cases[i].tail, SIZE_MAX);
        assert_int_equal(rig_take_reads(rig, NULL), LEN);
        rig_free(rig);
    }
}

static void senseless_settings_are_refused_by_name(void **unused)
{
    rig_expect_refusal(weir_fixed_decoder(NULL), "frame_bytes");
    rig_expect_refusal(weir_delimiter_decoder(NULL), "delimiters");
    rig_expect_refusal(weir_delimiter_encoder(&WEIR_DELIMITER(DELIMITERS(BYTES("a"), BYTES("")))),
                       "delimiters[1]");
    rig_expect_refusal(weir_length_decoder(&WEIR_LENGTH_DECODER(.field_bytes = 5)), "field_bytes");
    rig_expect_refusal(weir_length_decoder(&WEIR_LENGTH_DECODER(.max_bytes = 5, .offset_bytes = 2)),
                       "offset_bytes");
    rig_expect_refusal(weir_length_decoder(&WEIR_LENGTH_DECODER(.offset_bytes = SIZE_MAX)), "offset_bytes");
    rig_expect_refusal(weir_length_decoder(&WEIR_LENGTH_DECODER(.max_bytes = 5, .strip_bytes = 6)),
                       "strip_bytes");
    rig_expect_refusal(weir_length_prepender(&WEIR_LENGTH_PREPENDER(.field_bytes = 7)), "field_bytes");
    rig_expect_refusal(weir_length_prepender(&WEIR_LENGTH_PREPENDER(.field_bytes = 1, .adjust_bytes = 256)),
                       "adjust_bytes");
    rig_expect_refusal(weir_line_decoder(&(weir_line_options){.max_bytes = 1}), "macro");
}

static void what_is_encoded_decodes_again(void **unused)
{
    static uint8_t text[70000];
    struct random random = {3};
    random_text(&random, text, sizeof text, "abcdefgh");
    weir_delimiter_options delimiter = WEIR_DELIMITER(DELIMITERS(BYTES("<>")), .max_bytes = sizeof text);
    const weir_stage pairs[][2] = {
        {weir_line_encoder(NULL), weir_line_decoder(&WEIR_LINE(.max_bytes = sizeof text))},
        {weir_delimiter_encoder(&delimiter), weir_delimiter_decoder(&delimiter)},
        {weir_varint_prepender(), weir_varint_decoder(NULL)},
        {weir_length_prepender(
             &WEIR_LENGTH_PREPENDER(.field_bytes = 3, .inclusive = true, .little_endian = true)),
         weir_length_decoder(&WEIR_LENGTH_DECODER(.field_bytes = 3, .adjust_bytes = -3, .strip_bytes = 3,
                                                  .little_endian = true))},
    };
    for (size_t pair = 0; pair < 4; pair++) {
        weir_embedded *rig = rig_new(pairs[pair][0], pairs[pair][1]);
        for (size_t len = 0; len < sizeof text; len += len < 300 ? 1 : len) {
            weir_bytes whole = weir_bytes_of(text, len), rest = whole, parts[12];
            for (size_t i = 0; i < 12; i++)
                parts[i] = weir_bytes_take(&rest, len / 12 + 1);
            weir_composite composite = weir_composite_of(parts, 12);
            const weir_msg forms[] = {weir_msg_of_bytes(&whole),
                                      weir_msg_of(&weir_composite_type, &composite)};
            for (size_t form = 0; form < 2; form++) {
                weir_msg wire, frame;
                assert_int_equal(weir_channel_write(weir_embedded_channel(rig), forms[form]), 0);
                assert_true(weir_embedded_take_write(rig, &wire));
                assert_int_equal(weir_embedded_feed(rig, wire), 0);
                assert_true(weir_embedded_take_read(rig, &frame));
                assert_true(weir_bytes_equal(weir_msg_bytes(frame), &whole));
                weir_msg_release(&wire);
                weir_msg_release(&frame);
            }
        }
        rig_free(rig);
    }
}

static void a_message_cannot_forge_a_second_frame(void **unused)
{
    weir_embedded *rig = rig_new(weir_line_encoder(&WEIR_LINE_ENCODER(.bare_lf = true)));
    assert_int_equal(rig_write(rig, "a\nb"), WEIR_EPROTO);
    assert_int_equal(rig_write(rig, "c"), 0);
    rig_expect_output(rig, "c\n");
    rig_free(rig);

    rig = rig_new(weir_delimiter_encoder(&WEIR_DELIMITER(DELIMITERS(BYTES(";;"), BYTES("!")))));
    assert_int_equal(rig_write(rig, "a!b"), WEIR_EPROTO);
    assert_int_equal(rig_write(rig, "a;"), WEIR_EPROTO);
    assert_int_equal(rig_write(rig, "a;b"), 0);
    rig_expect_output(rig, "a;b;;");
    rig_free(rig);
}

static void encoders_stack_and_take_files(void **unused)
{
    weir_embedded *rig = rig_new(weir_length_prepender(&WEIR_LENGTH_PREPENDER(.field_bytes = 1)),
                                 weir_varint_prepender(), weir_line_encoder(NULL));
    assert_int_equal(rig_write(rig, "hi"), 0);
    rig_expect_output(rig, "\5\4hi\r\n");
    rig_free(rig);

    weir_file_range range = weir_file_whole(rig_file("file", 4));
    rig = rig_new(weir_varint_prepender());
    assert_int_equal(
        weir_channel_write(weir_embedded_channel(rig), weir_msg_of(&weir_file_range_type, &range)), 0);
    rig_expect_output(rig, "\4file");
    rig_free(rig);
    weir_file_release(range.file);
}

static void text_encoders_refuse_a_file_that_they_could_not_end(void **unused)
{
    weir_file_range range = weir_file_whole(rig_file("file", 4));
    const weir_stage encoders[] = {weir_line_encoder(NULL),
                                   weir_delimiter_encoder(&WEIR_DELIMITER(DELIMITERS(BYTES(";"))))};
    for (size_t i = 0; i < 2; i++) {
        weir_embedded *rig = rig_new(encoders[i]);
        assert_int_equal(
            weir_channel_write(weir_embedded_channel(rig), weir_msg_of(&weir_file_range_type, &range)),
            WEIR_ETYPE);
        rig_expect_output(rig, "");
        rig_free(rig);
    }
    weir_file_release(range.file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ending_may_straddle_the_limit),
        cmocka_unit_test(a_split_delimiter_ends_an_oversized_frame),
        cmocka_unit_test(a_delimiter_inside_a_longer_one_waits_for_it),
        cmocka_unit_test(long_varints_may_be_split),
        cmocka_unit_test(an_unfinished_last_frame_is_dropped_unless_allowed),
        cmocka_unit_test(huge_length_fields_do_not_wrap),
        cmocka_unit_test(delimiters_follow_their_rule_on_any_split),
        cmocka_unit_test(no_split_changes_the_other_decoders),
        cmocka_unit_test(defaults_take_the_longest_frame_and_skip_a_longer_one_unstored),
        cmocka_unit_test(a_large_frame_may_come_a_byte_at_a_time),
        cmocka_unit_test(senseless_settings_are_refused_by_name),
        cmocka_unit_test(what_is_encoded_decodes_again),
        cmocka_unit_test(a_message_cannot_forge_a_second_frame),
        cmocka_unit_test(encoders_stack_and_take_files),
        cmocka_unit_test(text_encoders_refuse_a_file_that_they_could_not_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
