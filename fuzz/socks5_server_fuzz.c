/* socks5_server_fuzz.c: a SOCKS5 client's messages. No split changes the replies, or the target that is asked
 * for. No target is permitted, so nothing is connected to. */
#include "decoding.h"

#include <stdlib.h>

struct run {
    bool authenticates;
    weir_buf record;
};

static bool authenticate(weir_channel *client, const weir_bytes *user, const weir_bytes *password, void *arg)
{
    return weir_bytes_equal(user, password);
}

static bool note_target(weir_channel *client, const weir_endpoint *target, void *run)
{
    if (!target->host[0] || target->address.as.any.sa_family == AF_UNIX)
        abort();
    weir_buf_printf(&((struct run *)run)->record, "%s %d", target->host, target->port);
    return false;
}

static int setup(weir_channel *channel, void *arg)
{
    const struct run *run = arg;
    return weir_pipeline_add(
        channel,
        weir_socks5_server(&WEIR_SOCKS5_SERVER(.authenticate = run->authenticates ? authenticate : NULL,
                                               .permit = note_target, .arg = arg)));
}

static weir_buf serve(bool authenticates, weir_bytes input, size_t step)
{
    struct run run = {authenticates};
    weir_embedded *embedded;
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = setup, .arg = &run), &embedded, NULL))
        abort();
    while (input.len) {
        weir_bytes piece = weir_bytes_take(&input, step);
        weir_embedded_feed(embedded, weir_msg_of_bytes(&piece));
    }
    weir_embedded_take_output(embedded, &run.record);
    weir_embedded_free(embedded);
    return run.record;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    uint8_t setting = decoding_setting(&input);
    weir_buf whole = serve(setting & 1, input, SIZE_MAX), split = serve(setting & 1, input, 1 + setting / 2);
    if (!weir_bytes_equal(&whole.bytes, &split.bytes))
        abort();
    weir_buf_release(&whole);
    weir_buf_release(&split);
    return 0;
}
