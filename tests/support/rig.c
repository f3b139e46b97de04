/* rig.c: see rig.h. */
#include "support/rig.h"

#include <sys/mman.h>
#include <unistd.h>

struct stages {
    const weir_stage *stages;
    size_t count;
};

static int add_stages(weir_channel *channel, void *arg)
{
    const struct stages *all = arg;
    return weir_pipeline_add_all(channel, all->stages, all->count);
}

static void expect_words(const weir_error *error, const char *words)
{
    if (!strstr(error->message, words))
        fail_msg("\"%s\" lacks \"%s\"", error->message, words);
}

weir_embedded *rig_of(const weir_channel_options *options, const weir_stage *stages, size_t count)
{
    weir_embedded *rig = NULL;
    weir_error error;
    struct stages all = {stages, count};
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = add_stages, .arg = &all, .channel = options), &rig, &error))
        fail_msg("%s", error.message);
    return rig;
}

void rig_free(weir_embedded *rig)
{
    weir_error error;
    if (weir_embedded_take_error(rig, &error))
        fail_msg("an error was left: %s", error.message);
    rig_expect_reads(rig, "");
    weir_embedded_free(rig);
}

void rig_expect_refusal(weir_stage stage, const char *words)
{
    weir_embedded *rig;
    weir_error error;
    struct stages all = {&stage, 1};
    assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.setup = add_stages, .arg = &all), &rig, &error),
                     WEIR_EINVAL);
    expect_words(&error, words);
}

void rig_feed(weir_embedded *rig, const char *text)
{
    assert_int_equal(weir_embedded_feed_data(rig, text, strlen(text)), 0);
}

int rig_write_data(weir_embedded *rig, const void *data, size_t len)
{
    weir_bytes bytes = weir_bytes_of(data, len);
    return weir_channel_write(weir_embedded_channel(rig), weir_msg_of_bytes(&bytes));
}

int rig_write(weir_embedded *rig, const char *text)
{
    return rig_write_data(rig, text, strlen(text));
}

static void expect_text(weir_buf *found, const char *expected)
{
    assert_int_equal(weir_buf_append(found, "", 1), 0);
    assert_string_equal((const char *)found->bytes.data, expected);
    assert_int_equal(found->bytes.len, strlen(expected) + 1);
    weir_buf_release(found);
}

static size_t take_reads(weir_embedded *rig, weir_buf *all, const char *separator)
{
    size_t total = 0;
    for (weir_msg msg; weir_embedded_take_read(rig, &msg); weir_msg_release(&msg)) {
        const weir_bytes *bytes = weir_msg_bytes(msg);
        assert_non_null(bytes);
        total += bytes->len;
        if (all)
            assert_false(weir_buf_append(all, bytes->data, bytes->len) ||
                         weir_buf_append_text(all, separator));
    }
    return total;
}

void rig_expect_reads(weir_embedded *rig, const char *expected)
{
    weir_buf found = {0};
    take_reads(rig, &found, "|");
    expect_text(&found, expected);
}

size_t rig_take_reads(weir_embedded *rig, weir_buf *bytes)
{
    return take_reads(rig, bytes, "");
}

void rig_expect_output(weir_embedded *rig, const char *text)
{
    weir_buf found = {0};
    assert_int_equal(weir_embedded_take_output(rig, &found), 0);
    expect_text(&found, text);
}

void rig_expect_output_data(weir_embedded *rig, const void *data, size_t len)
{
    weir_buf found = {0};
    assert_int_equal(weir_embedded_take_output(rig, &found), 0);
    assert_int_equal(found.bytes.len, len);
    assert_memory_equal(found.bytes.data, data, len);
    weir_buf_release(&found);
}

size_t rig_take_output(weir_embedded *rig)
{
    weir_buf found = {0};
    assert_int_equal(weir_embedded_take_output(rig, &found), 0);
    size_t len = found.bytes.len;
    weir_buf_release(&found);
    return len;
}

void rig_expect_error(weir_embedded *rig, int code, const char *words)
{
    weir_error error = {0};
    assert_int_equal(weir_embedded_take_error(rig, &error), code);
    expect_words(&error, words);
}

bool rig_is_open(weir_embedded *rig)
{
    weir_embedded_advance(rig, 0);
    return weir_channel_is_open(weir_embedded_channel(rig));
}

weir_ctx *rig_ctx(weir_embedded *rig, const char *name)
{
    weir_ctx *ctx = weir_pipeline_find(weir_embedded_channel(rig), name);
    assert_non_null(ctx);
    return ctx;
}

weir_stage rig_pass(void)
{
    static const weir_handler pass = WEIR_HANDLER(.name = "pass");
    return weir_stage_of(&pass, NULL);
}

weir_file *rig_file(const void *data, size_t len)
{
    weir_file *file = NULL;
    int fd = memfd_create("rig", MFD_CLOEXEC);
    assert_int_equal(write(fd, data, len), len);
    assert_int_equal(weir_file_adopt(fd, &file, NULL), 0);
    return file;
}
