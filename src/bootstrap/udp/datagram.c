/* datagram.c: the message type of datagrams. */
#include <weir/base/recycler.h>
#include <weir/bootstrap/udp.h>

struct kept_datagram {
    weir_datagram datagram;
    weir_address peer, local;
};

static weir_recycler spares = WEIR_RECYCLER(sizeof(struct kept_datagram), 256);

static int keep(const void *value, void **result)
{
    const weir_datagram *datagram = value;
    struct kept_datagram *kept = weir_recycler_get(&spares);
    int err = kept ? weir_bytes_keep(&datagram->bytes, &kept->datagram.bytes) : WEIR_ENOMEM;
    if (err) {
        weir_recycler_put(&spares, kept);
        return err;
    }
    if (datagram->peer)
        kept->peer = *datagram->peer;
    kept->datagram.peer = datagram->peer ? &kept->peer : NULL;
    if (datagram->local)
        kept->local = *datagram->local;
    kept->datagram.local = datagram->local ? &kept->local : NULL;
    kept->datagram.truncated = datagram->truncated;
    *result = kept;
    return 0;
}

static void release(void *value)
{
    struct kept_datagram *kept = value;
    weir_bytes_release(&kept->datagram.bytes);
    weir_recycler_put(&spares, kept);
}

/* Even an empty datagram takes memory to queue, so it must count toward the limits. */
static size_t size(const void *value)
{
    return sizeof(struct kept_datagram) + ((const weir_datagram *)value)->bytes.len;
}

const weir_msg_type weir_datagram_type =
    WEIR_MSG_TYPE(.name = "datagram", .keep = keep, .release = release, .size = size);
