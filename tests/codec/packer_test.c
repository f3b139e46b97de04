/* packer_test.c: a pair of functions as a codec, here for decimal numbers in lines.
 * transports: none */
#include "support/rig.h"

static const weir_msg_type number_type = WEIR_MSG_TYPE(.name = "number", .plain_size = sizeof(int));

static int pack(const void *value, weir_buf *packed, void *arg)
{
    (void)arg;
    int number = *(const int *)value;
    return number < 0 ? WEIR_EBOUNDS : weir_buf_printf(packed, "%d\n", number);
}

static int unpack(const weir_bytes *frame, void **value, void *live)
{
    if (frame->len != 1 || frame->data[0] < '0' || frame->data[0] > '9')
        return WEIR_EPROTO;
    *value = test_malloc(sizeof(int));
    *(int *)*value = frame->data[0] - '0';
    ++*(int *)live;
    return 0;
}

static void free_number(void *value, void *live)
{
    test_free(value);
    --*(int *)live;
}

static int write_number(weir_embedded *rig, int number)
{
    return weir_channel_write(weir_embedded_channel(rig), weir_msg_of(&number_type, &number));
}

static void frames_become_messages_and_a_bad_one_costs_only_itself(void **unused)
{
    (void)unused;
    int live = 0;
    weir_embedded *rig =
        rig_new(weir_line_decoder(NULL),
                weir_packer(&WEIR_PACKER(.type = &number_type, .pack = pack, .unpack = unpack,
                                         .free_unpacked = free_number, .arg = &live)));
    rig_feed(rig, "1\noops\n2\n");
    for (int expected = 1; expected <= 2; expected++) {
        weir_msg kept;
        assert_true(weir_embedded_take_read(rig, &kept));
        assert_int_equal(*(const int *)weir_msg_as(kept, &number_type), expected);
        weir_msg_release(&kept);
    }
    rig_expect_error(rig, WEIR_EPROTO, "unpack 4 bytes as number");
    assert_int_equal(live, 0);
    assert_int_equal(write_number(rig, 42), 0);
    assert_int_equal(write_number(rig, -1), WEIR_EBOUNDS);
    assert_int_equal(rig_write(rig, "plain"), 0);
    rig_expect_output(rig, "42\nplain");
    rig_free(rig);
}

static void one_function_is_enough_but_none_is_not(void **unused)
{
    (void)unused;
    weir_embedded *rig = rig_new(weir_packer(&WEIR_PACKER(.type = &number_type, .pack = pack)));
    rig_feed(rig, "7");
    rig_expect_reads(rig, "7|");
    rig_free(rig);
    rig_expect_refusal(weir_packer(&WEIR_PACKER(.type = &number_type)), "pack or unpack");
    rig_expect_refusal(weir_packer(&WEIR_PACKER(.pack = pack)), "needs a type");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_become_messages_and_a_bad_one_costs_only_itself),
        cmocka_unit_test(one_function_is_enough_but_none_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
