/* handshake.c: tells whoever made a channel, exactly once, whether its handshakes succeeded. */
#include "channel/channel.h"

#include <weir/base/memory.h>

struct handshake {
    channel_ready *ready;
    void *arg;
    weir_error first_error;
};

int channel_on_ready(weir_channel *channel, channel_ready *ready, void *arg)
{
    struct channel_extras *extras = channel_extras(channel);
    struct handshake *handshake = extras ? weir_malloc(sizeof *handshake) : NULL;
    if (!handshake)
        return WEIR_ENOMEM;
    *handshake = (struct handshake){.ready = ready, .arg = arg};
    extras->handshake = handshake;
    return 0;
}

bool handshake_note_error(weir_channel *channel, const weir_error *error)
{
    struct handshake *handshake = channel->extras ? channel->extras->handshake : NULL;
    if (handshake && !handshake->first_error.code)
        handshake->first_error = *error;
    return handshake;
}

static NOINLINE void report(weir_channel *channel, bool ready)
{
    struct handshake *handshake = channel->extras->handshake;
    channel->extras->handshake = NULL;
    weir_error *error = &handshake->first_error;
    int reason = channel->reason;
    if (!error->code || (reason && reason != error->code))
        weir_error_set(error, reason ? reason : WEIR_ECLOSED, "handshake");
    handshake->ready(channel, ready ? NULL : error, handshake->arg);
    weir_free(handshake);
}

void handshake_report(weir_channel *channel, bool ready)
{
    if (channel->extras && channel->extras->handshake)
        report(channel, ready);
}
