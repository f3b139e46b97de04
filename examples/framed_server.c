/* framed_server.c: returns every frame, which is a 4-byte big-endian length, then up to 16 MiB of payload. */
#include "common/example.h"

enum { LENGTH_BYTES = 4, MAX_PAYLOAD_BYTES = 16 * 1024 * 1024 };

static int echo(weir_ctx *ctx, weir_msg frame)
{
    return weir_ctx_write(ctx, frame);
}

static const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

/* Nothing handles the decoder's errors, so a frame that is too long closes the connection. */
static int setup(weir_channel *channel, void *arg)
{
    (void)arg;
    return weir_pipeline_add(
        channel,
        weir_length_decoder(&WEIR_LENGTH_DECODER(.max_bytes = LENGTH_BYTES + MAX_PAYLOAD_BYTES,
                                                 .field_bytes = LENGTH_BYTES, .strip_bytes = LENGTH_BYTES)),
        weir_length_prepender(&WEIR_LENGTH_PREPENDER(.field_bytes = LENGTH_BYTES)),
        weir_stage_of(&echo_handler, NULL));
}

int main(int argc, char **argv)
{
    struct example example;
    example_parse(&example, argc, argv, "Returns every length-prefixed frame.", NULL);
    return example_serve(&example, &WEIR_SERVER(.setup = setup));
}
