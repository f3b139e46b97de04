/* outbox.c: a UDP channel's output queue. An entry is a header and a datagram's bytes, or a kept marker. */
#include "bootstrap/udp/udp.h"

#include <weir/channel/carrier.h>

enum { MOST_FIRST_ROOM = 64 << 10 };

struct packed_address {
    uint8_t len;
    uint8_t bytes[sizeof(struct sockaddr_in6)];
};

/* Entries are packed without alignment, so a header is always copied in and out. */
struct header {
    uint16_t len;
    bool is_marker;
    struct packed_address peer, local;
};

static void pack(const weir_address *address, struct packed_address *packed)
{
    if (!address)
        return;
    packed->len = (uint8_t)MIN(address->len, sizeof packed->bytes);
    memcpy(packed->bytes, &address->as, sizeof packed->bytes);
}

static const weir_address *unpack(const struct packed_address *packed, weir_address *address)
{
    if (!packed->len)
        return NULL;
    address->len = packed->len;
    memcpy(&address->as, packed->bytes, sizeof packed->bytes);
    return address;
}

static int add(struct outbox *outbox, const struct header *header, const weir_bytes *parts, size_t count)
{
    uint8_t *room;
    size_t size = sizeof *header + header->len;
    size_t wanted = outbox->entries.bytes.block ? size : MAX(size, outbox->last_flush_bytes);
    int err = weir_buf_reserve(&outbox->entries, wanted, &room);
    if (err)
        return err;
    room = mempcpy(room, header, sizeof *header);
    for (size_t i = 0; i < count; i++)
        if (parts[i].len)
            room = mempcpy(room, parts[i].data, parts[i].len);
    weir_buf_commit(&outbox->entries, size);
    return 0;
}

int outbox_add_datagram(struct outbox *outbox, const weir_address *peer, const weir_address *local,
                        const weir_bytes *parts, size_t count, size_t len)
{
    struct header header = {.len = (uint16_t)len};
    pack(peer, &header.peer);
    pack(local, &header.local);
    return add(outbox, &header, parts, count);
}

int outbox_add_marker(struct outbox *outbox, weir_msg marker)
{
    weir_msg kept;
    int err = weir_msg_keep(marker, &kept);
    if (err)
        return err;
    weir_bytes body = weir_bytes_of(&kept, sizeof kept);
    err = add(outbox, &(struct header){.len = sizeof kept, .is_marker = true}, &body, 1);
    if (err)
        weir_msg_release(&kept);
    return err;
}

void outbox_flush(struct outbox *outbox)
{
    outbox->flushed = outbox->entries.bytes.len;
    if (outbox->flushed)
        outbox->last_flush_bytes = MIN(outbox->flushed, MOST_FIRST_ROOM);
}

static weir_bytes take_entry(weir_bytes *entries, struct header *header)
{
    memcpy(header, entries->data, sizeof *header);
    weir_bytes_skip(entries, sizeof *header);
    return weir_bytes_take(entries, header->len);
}

static void drop_first(struct outbox *outbox, bool reached)
{
    struct header header;
    weir_bytes body = take_entry(&outbox->entries.bytes, &header);
    outbox->flushed -= MIN(outbox->flushed, sizeof header + body.len);
    if (LIKELY(!header.is_marker))
        return;
    weir_msg marker;
    memcpy(&marker, body.data, sizeof marker);
    if (reached)
        weir_marker_reached(marker);
    weir_msg_release(&marker);
}

bool outbox_next_batch(struct outbox *outbox, struct outbox_batch *batch)
{
    weir_bytes rest = weir_bytes_of(outbox->entries.bytes.data, outbox->flushed);
    size_t count = 0;
    while (rest.len && count < OUTBOX_BATCH) {
        struct header header;
        weir_bytes body = take_entry(&rest, &header);
        if (UNLIKELY(header.is_marker)) {
            if (count)
                break;
            drop_first(outbox, true);
            continue;
        }
        batch->datagrams[count] = (struct io_datagram){.bytes = body,
                                                       .peer = unpack(&header.peer, &batch->peers[count]),
                                                       .local = unpack(&header.local, &batch->locals[count])};
        count++;
    }
    batch->count = count;
    return count > 0;
}

void outbox_drop_datagrams(struct outbox *outbox, size_t count)
{
    while (count--)
        drop_first(outbox, true);
}

void outbox_release(struct outbox *outbox)
{
    while (outbox->entries.bytes.len)
        drop_first(outbox, false);
    weir_buf_release(&outbox->entries);
}
