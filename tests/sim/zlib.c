/* zlib.c: the echo scenario, compressed in both directions. */
#include "sim/trial.h"

#include <weir/zlib.h>

static int add_zlib(weir_channel *channel, struct trial *trial)
{
    return weir_pipeline_add(
        channel, stream_meddler(trial), weir_zlib_decoder(NULL),
        weir_zlib_encoder(&WEIR_ZLIB_ENCODER(.level = 1, .window_bits = 9, .memory_level = 3)),
        stream_meddler(trial));
}

static int serve(weir_channel *channel, void *trial)
{
    int err = add_zlib(channel, trial);
    return err ? err : trial_add_echo(channel, trial);
}

static int talk(weir_channel *channel, void *arg)
{
    struct exchange *exchange = arg;
    int err = add_zlib(channel, exchange->trial);
    return err ? err : trial_add_talker(channel, exchange);
}

const struct scenario zlib_scenario = {.name = "zlib",
                                       .server_setup = serve,
                                       .client_setup = talk,
                                       .end_output = weir_ctx_shutdown,
                                       .is_slow = true};
