/* scene.c: see scene.h. */
#include "descriptor/scene.h"

weir_group *group;
weir_loop *loop;
static int descriptors_before;

int scene_begin(void **unused)
{
    (void)unused;
    descriptors_before = count_descriptors();
    int err = weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL);
    loop = err ? NULL : weir_group_loop(group, 0);
    return err;
}

int scene_end(void **unused)
{
    (void)unused;
    weir_group_free(group);
    expect_descriptors(descriptors_before);
    return 0;
}

static int added(weir_ctx *ctx)
{
    ((struct seen *)weir_ctx_arg(ctx))->ctx = ctx;
    return 0;
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct seen *seen = weir_ctx_arg(ctx);
    if (weir_msg_bytes(msg))
        return weir_buf_append_bytes(&seen->input, weir_msg_bytes(msg));
    seen->bytes_before_descriptor = seen->input.bytes.len;
    return weir_msg_queue_push(&seen->descriptors, msg);
}

static int input_end(weir_ctx *ctx)
{
    struct seen *seen = weir_ctx_arg(ctx);
    seen->input_ended = true;
    return seen->stays_open ? 0 : weir_ctx_fire_input_end(ctx);
}

static int on_error(weir_ctx *ctx, const weir_error *error)
{
    ((struct seen *)weir_ctx_arg(ctx))->error = error->code;
    return weir_ctx_close(ctx);
}

static void removed(weir_ctx *ctx)
{
    struct seen *seen = weir_ctx_arg(ctx);
    seen->ctx = NULL;
    seen->is_gone = true;
    seen->reason = weir_channel_close_reason(weir_ctx_channel(ctx));
}

const weir_handler recorder = WEIR_HANDLER(.name = "recorder", .added = added, .read = on_read,
                                           .input_end = input_end, .error = on_error, .removed = removed);

void scene_forget(struct seen *seen)
{
    if (seen->ctx)
        weir_channel_abort(weir_ctx_channel(seen->ctx), 0);
    turn_until(!seen->ctx);
    weir_buf_release(&seen->input);
    weir_msg_queue_clear(&seen->descriptors);
}

void expect_input(struct seen *seen, const char *text)
{
    turn_until(seen->input.bytes.len >= strlen(text));
    assert_int_equal(weir_buf_append(&seen->input, "", 1), 0);
    assert_string_equal((const char *)seen->input.bytes.data, text);
    weir_buf_truncate(&seen->input, 0);
}

void settle(void)
{
    for (int turn = 0; turn < 20; turn++)
        weir_loop_run_once(loop, 0);
}

weir_buf pattern(size_t len)
{
    weir_buf buf = {0};
    for (uint32_t word = 0; buf.bytes.len < len; word++)
        assert_int_equal(weir_buf_append(&buf, &word, sizeof word), 0);
    weir_buf_truncate(&buf, len);
    return buf;
}
