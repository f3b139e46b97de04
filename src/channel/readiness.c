/* readiness.c: tells whoever made a channel, exactly once, whether its handshakes succeeded. */
#include "channel/channel.h"

#include <weir/base/memory.h>

struct readiness {
    channel_ready *ready;
    void *arg;
    weir_error first_error;
};

int channel_on_ready(weir_channel *channel, channel_ready *ready, void *arg)
{
    struct channel_extras *extras = channel_extras(channel);
    struct readiness *readiness = extras ? weir_malloc(sizeof *readiness) : NULL;
    if (!readiness)
        return WEIR_ENOMEM;
    *readiness = (struct readiness){.ready = ready, .arg = arg};
    extras->readiness = readiness;
    return 0;
}

bool readiness_note_error(weir_channel *channel, const weir_error *error)
{
    struct readiness *readiness = channel->extras ? channel->extras->readiness : NULL;
    if (readiness && !readiness->first_error.code)
        readiness->first_error = *error;
    return readiness;
}

void readiness_report(weir_channel *channel, bool ready)
{
    struct readiness *readiness = channel->extras ? channel->extras->readiness : NULL;
    if (!readiness)
        return;
    channel->extras->readiness = NULL;
    weir_error *error = &readiness->first_error;
    int reason = channel->reason;
    if (!error->code || (reason && reason != error->code))
        weir_error_set(error, reason ? reason : WEIR_ECLOSED, "handshake");
    readiness->ready(channel, ready ? NULL : error, readiness->arg);
    weir_free(readiness);
}
