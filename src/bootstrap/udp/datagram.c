/* datagram.c: the message types of datagrams and their batches. */
#include <weir/base/recycler.h>
#include <weir/bootstrap/udp.h>

struct kept {
    union {
        weir_datagram datagram;
        weir_datagram_batch batch;
    };
    weir_address peer, local;
};

static weir_recycler spares = WEIR_RECYCLER(sizeof(struct kept), 256);

static const weir_address *copy_address(const weir_address *address, weir_address *copy)
{
    if (!address)
        return NULL;
    *copy = *address;
    return copy;
}

static int keep_datagram(const void *value, void **result)
{
    const weir_datagram *datagram = value;
    struct kept *kept = weir_recycler_get(&spares);
    int err = kept ? weir_bytes_keep(&datagram->bytes, &kept->datagram.bytes) : WEIR_ENOMEM;
    if (err) {
        weir_recycler_put(&spares, kept);
        return err;
    }
    kept->datagram.peer = copy_address(datagram->peer, &kept->peer);
    kept->datagram.local = copy_address(datagram->local, &kept->local);
    kept->datagram.truncated = datagram->truncated;
    *result = kept;
    return 0;
}

static void release_datagram(void *value)
{
    struct kept *kept = value;
    weir_bytes_release(&kept->datagram.bytes);
    weir_recycler_put(&spares, kept);
}

/* Even an empty datagram takes memory to queue, so it must count toward the limits. */
static size_t datagram_size(const void *value)
{
    return sizeof(struct kept) + ((const weir_datagram *)value)->bytes.len;
}

static int keep_batch(const void *value, void **result)
{
    const weir_datagram_batch *batch = value;
    struct kept *kept = weir_recycler_get(&spares);
    int err = kept ? weir_options_copy(&kept->batch, sizeof kept->batch, batch) : WEIR_ENOMEM;
    if (!err)
        err = weir_bytes_keep(&batch->bytes, &kept->batch.bytes);
    if (err) {
        weir_recycler_put(&spares, kept);
        return err;
    }
    kept->batch.peer = copy_address(batch->peer, &kept->peer);
    kept->batch.local = copy_address(batch->local, &kept->local);
    *result = kept;
    return 0;
}

static void release_batch(void *value)
{
    struct kept *kept = value;
    weir_bytes_release(&kept->batch.bytes);
    weir_recycler_put(&spares, kept);
}

static size_t batch_size(const void *value)
{
    return sizeof(struct kept) + ((const weir_datagram_batch *)value)->bytes.len;
}

const weir_msg_type weir_datagram_type = WEIR_MSG_TYPE(.name = "datagram", .keep = keep_datagram,
                                                       .release = release_datagram, .size = datagram_size);
const weir_msg_type weir_datagram_batch_type =
    WEIR_MSG_TYPE(.name = "datagram batch", .keep = keep_batch, .release = release_batch, .size = batch_size);
