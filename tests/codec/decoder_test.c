/* decoder_test.c: what weir does around a `decode` hook, and the embedded channel. transports: none */
#include "support/rig.h"

/* Takes pairs of bytes. Some pairs are commands to the decoder itself. */
static int decode_pair(weir_ctx *ctx, weir_bytes *input)
{
    if (input->len < 2)
        return 0;
    weir_bytes pair = weir_bytes_take(input, 2);
    if (weir_bytes_equal_text(&pair, "!!"))
        return weir_ctx_fail(ctx, WEIR_EPROTO, "a fatal pair");
    if (weir_bytes_equal_text(&pair, "??"))
        return weir_ctx_report(ctx, WEIR_EPROTO, "a doubtful pair");
    if (weir_bytes_equal_text(&pair, "rm"))
        return weir_pipeline_remove(ctx);
    if (weir_bytes_equal_text(&pair, "ln"))
        return weir_pipeline_replace(ctx, weir_line_decoder(NULL));
    return weir_ctx_fire_read(ctx, weir_msg_of_bytes(&pair));
}

static int decode_odd_byte(weir_ctx *ctx, weir_bytes *input)
{
    return input->len ? weir_ctx_fire_read(ctx, weir_msg_of_bytes(input)) : 0;
}

static weir_stage pairs(void)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "pairs", .decode = decode_pair, .decode_last = decode_odd_byte);
    return weir_stage_of(&handler, NULL);
}

/* Passes each message on, and obeys some. */
static int obey(weir_ctx *ctx, weir_msg msg)
{
    const weir_bytes *order = weir_msg_bytes(msg);
    weir_channel *channel = weir_ctx_channel(ctx);
    if (weir_bytes_equal_text(order, "in"))
        weir_ctx_fire_read(weir_pipeline_find(channel, "pass"),
                           weir_msg_of_bytes(&(weir_bytes){(const uint8_t *)"XY", 2}));
    weir_ctx_fire_read(ctx, msg);
    if (weir_bytes_equal_text(order, "pp") || weir_bytes_equal_text(order, "pr"))
        weir_ctx_pause(ctx);
    if (weir_bytes_equal_text(order, "pr") || weir_bytes_equal_text(order, "rr"))
        return weir_pipeline_remove(weir_pipeline_find(channel, "pairs"));
    return weir_bytes_equal_text(order, "cl") ? weir_ctx_close(ctx) : 0;
}

static weir_embedded *obedient(const weir_channel_options *options)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "obey", .read = obey);
    return rig_new_with(options, rig_pass(), pairs(), weir_stage_of(&handler, NULL));
}

static size_t undecoded(weir_embedded *rig)
{
    return weir_pipeline_undecoded_bytes(weir_embedded_channel(rig));
}

static void input_is_gathered_across_reads(void **unused)
{
    weir_embedded *rig = obedient(NULL);
    rig_feed(rig, "aab");
    rig_feed(rig, "");
    assert_int_equal(undecoded(rig), 1);
    rig_feed(rig, "bcc");
    rig_expect_reads(rig, "aa|bb|cc|");
    assert_int_equal(undecoded(rig), 0);
    rig_free(rig);
}

static void a_pause_stops_decoding_and_the_end_of_input(void **unused)
{
    weir_embedded *rig = obedient(NULL);
    rig_feed(rig, "aappb");
    rig_feed(rig, "bppccd");
    weir_embedded_end_input(rig);
    rig_expect_reads(rig, "aa|pp|");
    weir_ctx_resume(rig_ctx(rig, "obey"));
    rig_expect_reads(rig, "bb|pp|");
    assert_true(rig_is_open(rig));
    weir_ctx_resume(rig_ctx(rig, "obey"));
    rig_expect_reads(rig, "cc|d|");
    assert_true(weir_embedded_output_ended(rig));
    rig_free(rig);
}

static void input_from_inside_a_message_waits_its_turn(void **unused)
{
    weir_embedded *rig = obedient(NULL);
    rig_feed(rig, "inaab");
    rig_expect_reads(rig, "in|aa|bX|");
    rig_feed(rig, "Z");
    rig_expect_reads(rig, "YZ|");
    rig_free(rig);
}

static void a_removed_decoder_hands_the_rest_on_in_order(void **unused)
{
    static const char *const cases[][2] = {
        {"aarmrest", "aa|rest|later|"}, {"aarrrest", "aa|rr|rest|later|"}, {"aalnone\ntw", "aa|one|"}};
    for (size_t i = 0; i < 3; i++) {
        weir_embedded *rig = obedient(NULL);
        rig_feed(rig, cases[i][0]);
        rig_feed(rig, "later");
        rig_expect_reads(rig, cases[i][1]);
        rig_free(rig);
    }
}

static int remove_pairs_at_x(weir_ctx *ctx, weir_msg msg)
{
    if (weir_bytes_equal_text(weir_msg_bytes(msg), "x"))
        weir_pipeline_remove(weir_pipeline_find(weir_ctx_channel(ctx), "pairs"));
    return weir_ctx_fire_read(ctx, msg);
}

static void the_read_at_hand_does_not_overtake_a_removed_decoders_rest(void **unused)
{
    static const weir_handler remover = WEIR_HANDLER(.name = "remover", .read = remove_pairs_at_x);
    weir_embedded *rig = rig_new(weir_stage_of(&remover, NULL), pairs());
    rig_feed(rig, "aab");
    rig_feed(rig, "x");
    rig_expect_reads(rig, "aa|bx|");
    rig_free(rig);
}

static void the_rest_of_a_removed_decoder_heeds_a_pause(void **unused)
{
    weir_embedded *rig = obedient(NULL);
    rig_feed(rig, "prrest");
    rig_feed(rig, "later");
    rig_expect_reads(rig, "pr|");
    weir_ctx_resume(rig_ctx(rig, "obey"));
    rig_expect_reads(rig, "rest|later|");
    rig_free(rig);
}

static void a_report_is_survived_and_a_failure_is_not(void **unused)
{
    weir_embedded *rig = obedient(NULL);
    rig_feed(rig, "??aa!!bb");
    rig_feed(rig, "ccd");
    weir_embedded_end_input(rig);
    rig_expect_reads(rig, "aa|");
    rig_expect_error(rig, WEIR_EPROTO, "a doubtful pair");
    rig_expect_error(rig, WEIR_EPROTO, "a fatal pair");
    rig_free(rig);
}

static int complain_first(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_report(ctx, WEIR_EPROTO, "a complaint");
    return weir_ctx_write(ctx, msg);
}

static int close_first(weir_ctx *ctx, weir_msg msg)
{
    weir_channel_close(weir_ctx_channel(ctx));
    return weir_ctx_write(ctx, msg);
}

static int close_at_error(weir_ctx *ctx, const weir_error *error)
{
    return weir_ctx_close(ctx);
}

static int write_in_brackets(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_write_text(ctx, "(");
    weir_ctx_write(ctx, msg);
    return weir_ctx_write_text(ctx, ")");
}

static int say_goodbye(weir_ctx *ctx)
{
    bool *has_said = weir_ctx_state(ctx);
    if (!*has_said) {
        *has_said = true;
        weir_ctx_write_text(ctx, "bye");
    }
    return weir_ctx_close(ctx);
}

static void a_close_from_inside_a_write_waits_for_the_frames_end(void **unused)
{
    static const weir_handler culprits[] = {WEIR_HANDLER(.write = complain_first),
                                            WEIR_HANDLER(.write = close_first)};
    static const weir_handler closer = WEIR_HANDLER(.error = close_at_error);
    static const weir_handler encoder =
        WEIR_HANDLER(.state_size = sizeof(bool), .write = write_in_brackets, .close = say_goodbye);
    for (size_t i = 0; i < 2; i++) {
        weir_embedded *rig = rig_new(weir_stage_of(&culprits[i], NULL), weir_stage_of(&encoder, NULL),
                                     weir_stage_of(&closer, NULL));
        rig_write(rig, "frame");
        rig_expect_output(rig, "(frame)bye");
        assert_true(weir_embedded_output_ended(rig));
        rig_free(rig);
    }
}

static int spill_and_refuse(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_write_text(ctx, "held");
    return WEIR_ECLOSED;
}

static void never_called(void *arg, int status)
{
    fail();
}

static void a_refused_marker_does_not_abort_what_went_before_it(void **unused)
{
    static const weir_handler spiller = WEIR_HANDLER(.write = spill_and_refuse);
    weir_embedded *rig = rig_new(weir_stage_of(&spiller, NULL));
    assert_int_equal(weir_channel_mark(weir_embedded_channel(rig), never_called, NULL), WEIR_ECLOSED);
    assert_true(weir_channel_is_open(weir_embedded_channel(rig)));
    rig_expect_output(rig, "held");
    rig_free(rig);
}

static void closing_stops_decoding(void **unused)
{
    weir_embedded *rig = obedient(NULL);
    rig_feed(rig, "aaclbbc");
    rig_expect_reads(rig, "aa|cl|");
    assert_int_equal(weir_embedded_feed_data(rig, "x", 1), WEIR_ECLOSED);
    rig_free(rig);
}

static void undecoded_input_is_bounded(void **unused)
{
    weir_embedded *rig = rig_new_with(&WEIR_CHANNEL(.max_undecoded_bytes = 4), weir_line_decoder(NULL));
    rig_feed(rig, "a longer line\nabcd");
    rig_expect_reads(rig, "a longer line|");
    rig_feed(rig, "e");
    rig_expect_error(rig, WEIR_ETOOLONG, "max_undecoded_bytes (4)");
    assert_int_equal(undecoded(rig), 0);
    rig_free(rig);
}

static void other_types_pass_a_decoder(void **unused)
{
    static const weir_msg_type number_type = WEIR_MSG_TYPE(.name = "number", .plain_size = sizeof(int));
    weir_embedded *rig = rig_new(pairs());
    weir_msg kept;
    assert_int_equal(weir_embedded_feed(rig, weir_msg_of(&number_type, &(int){7})), 0);
    assert_true(weir_embedded_take_read(rig, &kept));
    assert_int_equal(*(const int *)weir_msg_as(kept, &number_type), 7);
    weir_msg_release(&kept);
    rig_free(rig);
}

static void a_pause_holds_the_frames_of_the_last_bytes(void **unused)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "obey", .read = obey);
    const weir_bytes delimiters[] = {weir_bytes_of_text(";"), weir_bytes_of_text("pp;a;b;never")};
    weir_embedded *rig =
        rig_new(weir_delimiter_decoder(&WEIR_DELIMITER(.delimiters = delimiters, .count = 2)),
                weir_stage_of(&handler, NULL));
    rig_feed(rig, "pp;a;b;");
    weir_embedded_end_input(rig);
    rig_expect_reads(rig, "pp|");
    weir_ctx_resume(rig_ctx(rig, "obey"));
    rig_expect_reads(rig, "a|b|");
    assert_true(weir_embedded_output_ended(rig));
    rig_free(rig);
}

static int start_ticking(weir_ctx *ctx)
{
    weir_ctx_start_timer(ctx, 3600 * 1000);
    return 0;
}

static int tick(weir_ctx *ctx)
{
    weir_ctx_write_text(ctx, "t");
    return start_ticking(ctx);
}

static void the_clock_moves_only_when_told(void **unused)
{
    static const weir_handler ticker = WEIR_HANDLER(.active = start_ticking, .timer = tick);
    weir_embedded *rig;
    assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.handler = &ticker), &rig, NULL), 0);
    weir_embedded_advance(rig, 3600 * 1000 - 1);
    rig_expect_output(rig, "");
    weir_embedded_advance(rig, 1);
    rig_expect_output(rig, "t");
    weir_embedded_advance(rig, 3 * 3600 * 1000);
    rig_expect_output(rig, "ttt");
    rig_free(rig);
}

static void store_status(void *arg, int status)
{
    *(int *)arg = status;
}

static void output_counts_until_it_is_taken(void **unused)
{
    weir_embedded *rig = rig_new_with(&WEIR_CHANNEL(.high_water_bytes = 4, .manual_flush = true), rig_pass());
    weir_channel *channel = weir_embedded_channel(rig);
    int status = 1;
    rig_write(rig, "hello");
    assert_int_equal(weir_channel_mark(channel, store_status, &status), 0);
    rig_expect_output(rig, "");
    weir_channel_flush(channel);
    weir_embedded_advance(rig, 0);
    assert_false(weir_channel_is_writable(channel));
    assert_int_equal(status, 1);
    rig_expect_output(rig, "hello");
    assert_true(weir_channel_is_writable(channel));
    assert_int_equal(status, 0);
    rig_free(rig);
}

static void a_handle_outlives_its_embedded_channel(void **unused)
{
    weir_embedded *rig = obedient(NULL);
    weir_channel *channel = weir_channel_retain(weir_embedded_channel(rig));
    rig_feed(rig, "ppunread");
    rig_write(rig, "untaken");
    weir_embedded_free(rig);
    assert_int_equal(weir_channel_flush(channel), WEIR_ECLOSED);
    weir_channel_release(channel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_is_gathered_across_reads),
        cmocka_unit_test(a_pause_stops_decoding_and_the_end_of_input),
        cmocka_unit_test(input_from_inside_a_message_waits_its_turn),
        cmocka_unit_test(a_removed_decoder_hands_the_rest_on_in_order),
        cmocka_unit_test(the_read_at_hand_does_not_overtake_a_removed_decoders_rest),
        cmocka_unit_test(the_rest_of_a_removed_decoder_heeds_a_pause),
        cmocka_unit_test(a_report_is_survived_and_a_failure_is_not),
        cmocka_unit_test(a_close_from_inside_a_write_waits_for_the_frames_end),
        cmocka_unit_test(a_refused_marker_does_not_abort_what_went_before_it),
        cmocka_unit_test(closing_stops_decoding),
        cmocka_unit_test(undecoded_input_is_bounded),
        cmocka_unit_test(other_types_pass_a_decoder),
        cmocka_unit_test(a_pause_holds_the_frames_of_the_last_bytes),
        cmocka_unit_test(the_clock_moves_only_when_told),
        cmocka_unit_test(output_counts_until_it_is_taken),
        cmocka_unit_test(a_handle_outlives_its_embedded_channel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
