/* codec_test.c: every kind of value in both versions, and what is refused. kv_server's tests cover commands.
 * transports: none */
#include "support/rig.h"

#include <stdio.h>
#include <weir/redis.h>

static void describe(weir_redis_value value, weir_buf *text)
{
    weir_buf_printf(text, "%c", value.kind);
    if (value.kind == WEIR_REDIS_INTEGER || value.kind == WEIR_REDIS_BOOLEAN)
        weir_buf_printf(text, "%lld", (long long)value.integer);
    if (!value.count) {
        weir_buf_append(text, value.text.data, value.text.len);
        return;
    }
    for (weir_redis_value item; weir_redis_take(&value, &item); describe(item, text))
        weir_buf_printf(text, " ");
    weir_buf_printf(text, ".");
}

static void expect_description(weir_msg msg, const char *expected)
{
    weir_buf text = {0};
    describe(*weir_msg_redis(msg), &text);
    weir_buf_append(&text, "", 1);
    assert_string_equal((const char *)text.bytes.data, expected);
    weir_buf_release(&text);
}

static void expect_written(weir_msg msg, int version, const char *wire)
{
    weir_embedded *rig = rig_new(weir_redis_server_codec(NULL), rig_pass());
    assert_int_equal(weir_redis_set_version(rig_ctx(rig, "pass"), version), 0);
    assert_int_equal(weir_channel_write(weir_embedded_channel(rig), msg), 0);
    rig_expect_output(rig, wire);
    rig_free(rig);
}

static void each_value_is_read_in_any_split_and_written_in_each_version(void **unused)
{
    static const struct {
        const char *wire, *description, *in_2, *in_3; /* the last two, where they differ from the first */
    } cases[] = {
        {"+OK\r\n", "+OK"},
        {"-ERR no\r\n", "-ERR no"},
        {"!4\r\na\r\nb\r\n", "-a\r\nb", "-a  b\r\n", "-a  b\r\n"},
        {":-9223372036854775808\r\n", ":-9223372036854775808"},
        {":+7\r\n", ":7", ":7\r\n", ":7\r\n"},
        {"$2\r\n\r\n\r\n", "$\r\n"},
        {"$0\r\n\r\n", "$"},
        {"$-1\r\n", "_", NULL, "_\r\n"},
        {"*-1\r\n", "_", "$-1\r\n", "_\r\n"},
        {"#t\r\n", "#1", ":1\r\n"},
        {",-inf\r\n", ",-inf", "$4\r\n-inf\r\n"},
        {"(123\r\n", "(123", "$3\r\n123\r\n"},
        {"=6\r\ntxt:hi\r\n", "=txt:hi", "$2\r\nhi\r\n"},
        {"*0\r\n", "*"},
        {"*3\r\n*2\r\n:1\r\n*0\r\n$-1\r\n*1\r\n+a\r\n", "* * :1 *. _ * +a..", NULL,
         "*3\r\n*2\r\n:1\r\n*0\r\n_\r\n*1\r\n+a\r\n"},
        {"%1\r\n+k\r\n~1\r\n#f\r\n", "% +k ~ #0..", "*2\r\n+k\r\n*1\r\n:0\r\n"},
        {">1\r\n+a\r\n", "> +a.", "*1\r\n+a\r\n"},
        {"|1\r\n+a\r\n*1\r\n:1\r\n*2\r\n|0\r\n:2\r\n:3\r\n", "* :2 :3.", "*2\r\n:2\r\n:3\r\n",
         "*2\r\n:2\r\n:3\r\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_embedded *rig = rig_new(weir_redis_client_codec(NULL));
        rig_feed(rig, cases[i].wire);
        for (const char *next = cases[i].wire; *next; next++)
            weir_embedded_feed_data(rig, next, 1);
        for (int version = 2; version <= 3; version++) {
            const char *written = version == 2 ? cases[i].in_2 : cases[i].in_3;
            weir_msg msg;
            assert_true(weir_embedded_take_read(rig, &msg));
            expect_description(msg, cases[i].description);
            expect_written(msg, version, written ? written : cases[i].wire);
            weir_msg_release(&msg);
        }
        rig_free(rig);
    }
}

static void a_value_that_is_built_can_be_written_and_kept(void **unused)
{
    weir_redis_value pair[] = {{WEIR_REDIS_STRING, weir_bytes_of_text("k")},
                               {WEIR_REDIS_INTEGER, .integer = 2}};
    weir_redis_value map = {WEIR_REDIS_MAP, .count = 2, .items = pair},
                     loop = {WEIR_REDIS_ARRAY, .count = 1, .items = &loop};
    weir_msg kept;
    assert_int_equal(weir_msg_keep(weir_msg_of(&weir_redis_type, &map), &kept), 0);
    expect_written(weir_msg_of(&weir_redis_type, &map), 3, "%1\r\n$1\r\nk\r\n:2\r\n");
    memset(pair, 0, sizeof pair);
    expect_description(kept, "% $k :2.");
    weir_msg_release(&kept);

    weir_embedded *rig = rig_new(weir_redis_client_codec(NULL), rig_pass());
    assert_int_equal(weir_redis_send(rig_ctx(rig, "pass"), &map), WEIR_EINVAL);
    assert_int_equal(weir_redis_send(rig_ctx(rig, "pass"), &loop), WEIR_EINVAL);
    rig_expect_output(rig, "");
    rig_free(rig);
}

static void broken_replies_are_refused(void **unused)
{
    static const struct {
        const char *wire;
        int code;
    } cases[] = {
        {"HTTP/1.1", WEIR_EPROTO},
        {"+OK\n", WEIR_EPROTO},
        {":\r\n", WEIR_EPROTO},
        {":1x\r\n", WEIR_EPROTO},
        {"$-2\r\n", WEIR_EPROTO},
        {":9223372036854775808\r\n", WEIR_EPROTO},
        {"$?\r\n", WEIR_EPROTO},
        {"$1\r\nab\r\n", WEIR_EPROTO},
        {"#x\r\n", WEIR_EPROTO},
        {"$31\r\n", WEIR_ETOOLONG},
        {"*9999999999\r\n", WEIR_ETRUNCATED},
        {"*9\r\n:1\r\n:2\r\n:3\r\n:4\r\n:5\r\n:6\r\n:7\r\n", WEIR_ETOOLONG},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_embedded *rig = rig_new(weir_redis_client_codec(&WEIR_REDIS_CODEC(.max_value_bytes = 30)));
        rig_feed(rig, cases[i].wire);
        weir_embedded_end_input(rig);
        rig_expect_error(rig, cases[i].code, "");
        rig_free(rig);
    }
}

static void nesting_has_a_limit(void **unused)
{
    weir_embedded *rig = rig_new(weir_redis_client_codec(NULL));
    for (int depth = WEIR_REDIS_MAX_DEPTH; depth <= WEIR_REDIS_MAX_DEPTH + 1; depth++) {
        for (int i = 0; i < depth; i++)
            rig_feed(rig, "*1\r\n");
        rig_feed(rig, ":1\r\n");
    }
    weir_msg msg;
    assert_true(weir_embedded_take_read(rig, &msg));
    assert_int_equal(weir_channel_write(weir_embedded_channel(rig), msg), 0);
    weir_msg_release(&msg);
    rig_expect_error(rig, WEIR_ETOOLONG, "nested over 32 deep");
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_value_is_read_in_any_split_and_written_in_each_version),
        cmocka_unit_test(a_value_that_is_built_can_be_written_and_kept),
        cmocka_unit_test(broken_replies_are_refused),
        cmocka_unit_test(nesting_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
