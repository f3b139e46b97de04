/* decoding.c: see decoding.h. */
#include "decoding.h"

#include <stdlib.h>

struct run {
    weir_stage decoder;
    decoding_recorder *recorder;
    bool pauses;
    weir_ctx *paused;
    weir_buf record;
};

uint8_t decoding_setting(weir_bytes *input)
{
    return input->len ? *weir_bytes_take(input, 1).data : 0;
}

void decoding_record_frame(weir_buf *record, weir_msg msg)
{
    const weir_bytes *frame = weir_msg_bytes(msg);
    if (weir_buf_write_int(record, WEIR_BE32, (int64_t)frame->len) ||
        weir_buf_append(record, frame->data, frame->len))
        abort();
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct run *run = weir_ctx_arg(ctx);
    if (run->paused)
        abort();
    run->recorder(&run->record, msg);
    if (run->pauses) {
        run->paused = ctx;
        weir_ctx_pause(ctx);
    }
    return 0;
}

static int on_error(weir_ctx *ctx, const weir_error *error)
{
    return weir_buf_write_int(&((struct run *)weir_ctx_arg(ctx))->record, WEIR_BE32, error->code);
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler recorder = WEIR_HANDLER(.read = on_read, .error = on_error);
    return weir_pipeline_add(channel, ((struct run *)arg)->decoder, weir_stage_of(&recorder, arg));
}

static void resume(weir_embedded *embedded, struct run *run)
{
    if (run->paused)
        weir_ctx_resume(run->paused);
    run->paused = NULL;
    weir_embedded_advance(embedded, 0);
}

/* Each read is an allocation of its own, so that the sanitizer sees a look past its end. */
static void decode(struct run *run, weir_bytes input, size_t step)
{
    weir_embedded *embedded;
    int err = weir_embedded_new(&WEIR_EMBEDDED(.setup = setup, .arg = run), &embedded, NULL);
    if (err == WEIR_EINVAL)
        return;
    if (err)
        abort();
    while (input.len) {
        weir_bytes piece = weir_bytes_take(&input, step);
        void *copy = memcpy(malloc(piece.len), piece.data, piece.len);
        weir_embedded_feed_data(embedded, copy, piece.len);
        free(copy);
        resume(embedded, run);
    }
    weir_embedded_end_input(embedded);
    while (run->paused)
        resume(embedded, run);
    if (!weir_embedded_output_ended(embedded))
        abort();
    weir_embedded_free(embedded);
}

void decoding_check(weir_stage decoder, weir_bytes input, decoding_recorder *recorder)
{
    uint8_t way = decoding_setting(&input);
    struct run whole = {decoder, recorder}, split = {decoder, recorder, .pauses = way & 1};
    decode(&whole, input, SIZE_MAX);
    decode(&split, input, 1 + way / 2 % 16);
    if (!weir_bytes_equal(&whole.record.bytes, &split.record.bytes))
        abort();
    weir_buf_release(&whole.record);
    weir_buf_release(&split.record);
}
