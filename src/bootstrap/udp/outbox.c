/* outbox.c: see outbox.h. An entry is a header, the addresses, and then bytes to send or a kept marker. */
#include "bootstrap/udp/outbox.h"

#include "support/util.h"

#include <weir/channel/carrier.h>

/* The second is the kernel's UDP_MAX_SEGMENTS, which later versions have raised. */
enum { MOST_FIRST_ROOM = 64 << 10, MOST_IN_RUN = 64 };

/* Entries are packed without alignment, so a header is always copied in and out. */
struct header {
    uint16_t len, segment_bytes;
    uint8_t peer_len, local_len, traffic_class;
    bool is_marker;
};

static uint8_t length_of(const weir_address *address)
{
    return address ? (uint8_t)MIN(address->len, sizeof address->as) : 0;
}

static struct header header_for(const struct outbox_way *way, size_t len)
{
    return (struct header){.len = (uint16_t)len,
                           .peer_len = length_of(way->peer),
                           .local_len = length_of(way->local),
                           .traffic_class = way->traffic_class};
}

static size_t entry_size(const struct header *header)
{
    return sizeof *header + header->peer_len + header->local_len + header->len;
}

/* Adding */

static int reserve(struct outbox *outbox, size_t size, uint8_t **room)
{
    size_t wanted = outbox->entries.bytes.block ? size : MAX(size, outbox->last_flush_bytes);
    return weir_buf_reserve(&outbox->entries, wanted, room);
}

static uint8_t *put_parts(uint8_t *room, const weir_bytes *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (parts[i].len)
            room = mempcpy(room, parts[i].data, parts[i].len);
    return room;
}

static int add(struct outbox *outbox, struct header header, const struct outbox_way *way,
               const weir_bytes *parts, size_t count)
{
    uint8_t *room;
    size_t size = entry_size(&header);
    int err = reserve(outbox, size, &room);
    if (err)
        return err;
    room = mempcpy(room, &header, sizeof header);
    if (header.peer_len)
        room = mempcpy(room, &way->peer->as, header.peer_len);
    if (header.local_len)
        room = mempcpy(room, &way->local->as, header.local_len);
    put_parts(room, parts, count);
    weir_buf_commit(&outbox->entries, size);
    outbox->open_run_bytes = outbox->sends_runs && !header.is_marker && header.len ? size : 0;
    return 0;
}

static bool is_address(const uint8_t *packed, size_t len, const weir_address *address)
{
    return len == length_of(address) && (!len || memcmp(packed, &address->as, len) == 0);
}

/* Whether a datagram of `len` bytes can follow the last entry in one run. If so, `run` is the new header. */
static bool can_join(const struct outbox *outbox, const struct outbox_way *way, size_t len,
                     struct header *run)
{
    const uint8_t *last = outbox->entries.bytes.data + outbox->entries.bytes.len - outbox->open_run_bytes;
    memcpy(run, last, sizeof *run);
    last += sizeof *run;
    if (!run->segment_bytes)
        run->segment_bytes = run->len;
    size_t total = run->len + len;
    if (!len || len > run->segment_bytes || run->len % run->segment_bytes ||
        total > MIN(MOST_BYTES_TO_IPV4, (size_t)MOST_IN_RUN * run->segment_bytes))
        return false;
    run->len = (uint16_t)total;
    return run->traffic_class == way->traffic_class && is_address(last, run->peer_len, way->peer) &&
           is_address(last + run->peer_len, run->local_len, way->local);
}

int outbox_add_datagram(struct outbox *outbox, const struct outbox_way *way, const weir_bytes *parts,
                        size_t count, size_t len)
{
    struct header run;
    if (!outbox->open_run_bytes || !can_join(outbox, way, len, &run))
        return add(outbox, header_for(way, len), way, parts, count);
    uint8_t *room;
    int err = reserve(outbox, len, &room);
    if (err)
        return err;
    memcpy(room - outbox->open_run_bytes, &run, sizeof run);
    put_parts(room, parts, count);
    weir_buf_commit(&outbox->entries, len);
    outbox->open_run_bytes += len;
    return 0;
}

int outbox_add_runs(struct outbox *outbox, const struct outbox_way *way, weir_bytes bytes,
                    size_t segment_bytes)
{
    size_t run_bytes = segment_bytes * MAX(1, MIN(MOST_IN_RUN, MOST_BYTES_TO_IPV4 / segment_bytes));
    struct header header = header_for(way, 0);
    uint8_t *room;
    int err = reserve(outbox, bytes.len + (bytes.len / run_bytes + 1) * entry_size(&header), &room);
    while (!err && bytes.len) {
        weir_bytes run = weir_bytes_take(&bytes, run_bytes);
        header.len = (uint16_t)run.len;
        header.segment_bytes = run.len > segment_bytes ? (uint16_t)segment_bytes : 0;
        err = add(outbox, header, way, &run, 1);
    }
    return err;
}

int outbox_add_marker(struct outbox *outbox, weir_msg marker)
{
    weir_msg kept;
    int err = weir_msg_keep(marker, &kept);
    if (err)
        return err;
    weir_bytes body = weir_bytes_of(&kept, sizeof kept);
    err = add(outbox, (struct header){.len = sizeof kept, .is_marker = true}, &(struct outbox_way){0}, &body,
              1);
    if (err)
        weir_msg_release(&kept);
    return err;
}

void outbox_flush(struct outbox *outbox)
{
    outbox->flushed = outbox->entries.bytes.len;
    outbox->open_run_bytes = 0;
    if (outbox->flushed)
        outbox->last_flush_bytes = MIN(outbox->flushed, MOST_FIRST_ROOM);
}

/* Taking */

static struct header first_header(const weir_bytes *entries)
{
    struct header header;
    memcpy(&header, entries->data, sizeof header);
    return header;
}

static void drop_first(struct outbox *outbox, bool reached)
{
    struct header header = first_header(&outbox->entries.bytes);
    weir_bytes entry = weir_bytes_take(&outbox->entries.bytes, entry_size(&header));
    outbox->flushed -= MIN(outbox->flushed, entry.len);
    outbox->sent_of_first = 0;
    outbox->splits_first = false;
    if (LIKELY(!header.is_marker))
        return;
    weir_msg marker;
    memcpy(&marker, entry.data + sizeof header, sizeof marker);
    if (reached)
        weir_marker_reached(marker);
    weir_msg_release(&marker);
}

static const weir_address *take_address(weir_bytes *entries, size_t len, weir_address *address)
{
    if (!len)
        return NULL;
    address->len = (socklen_t)len;
    memcpy(&address->as, weir_bytes_take(entries, len).data, len);
    return address;
}

/* Shows the first of `entries`, or as many of its datagrams as the batch has room for. */
static void show(const struct outbox *outbox, weir_bytes *entries, const struct header *header,
                 struct outbox_batch *batch)
{
    bool is_first = !batch->count;
    struct io_datagram shown = {.traffic_class = header->traffic_class};
    weir_bytes_skip(entries, sizeof *header);
    shown.peer = take_address(entries, header->peer_len, &batch->peers[batch->count]);
    shown.local = take_address(entries, header->local_len, &batch->locals[batch->count]);
    shown.bytes = weir_bytes_take(entries, header->len);
    if (!header->segment_bytes || (outbox->sends_runs && !(is_first && outbox->splits_first))) {
        shown.segment_bytes = header->segment_bytes;
        batch->datagrams[batch->count++] = shown;
        return;
    }
    weir_bytes run = shown.bytes;
    weir_bytes_skip(&run, is_first ? outbox->sent_of_first : 0);
    while (run.len && batch->count < OUTBOX_BATCH) {
        shown.bytes = weir_bytes_take(&run, header->segment_bytes);
        batch->datagrams[batch->count++] = shown;
    }
}

bool outbox_next_batch(struct outbox *outbox, struct outbox_batch *batch)
{
    weir_bytes rest = weir_bytes_of(outbox->entries.bytes.data, outbox->flushed);
    batch->count = 0;
    while (rest.len && batch->count < OUTBOX_BATCH) {
        struct header header = first_header(&rest);
        if (LIKELY(!header.is_marker)) {
            show(outbox, &rest, &header, batch);
        } else if (batch->count) {
            break;
        } else {
            weir_bytes_skip(&rest, entry_size(&header));
            drop_first(outbox, true);
        }
    }
    return batch->count > 0;
}

void outbox_drop(struct outbox *outbox, const struct outbox_batch *batch, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        outbox->sent_of_first += batch->datagrams[i].bytes.len;
        if (outbox->sent_of_first == first_header(&outbox->entries.bytes).len)
            drop_first(outbox, true);
    }
}

void outbox_release(struct outbox *outbox)
{
    while (outbox->entries.bytes.len)
        drop_first(outbox, false);
    outbox->open_run_bytes = 0;
    weir_buf_release(&outbox->entries);
}
