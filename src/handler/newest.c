/* newest.c: a line of writes that waits for a marker to come back, with an index by key.
 *
 * A newer message goes to the back, not into the old one's place, where it would overtake what was written in
 * between. No key starves for that, since the whole line leaves at once. */
#include <weir/base/memory.h>
#include <weir/channel/carrier.h>
#include <weir/channel/context.h>
#include <weir/handler/newest.h>

#include "support/util.h"

struct entry {
    struct entry *older, *newer, *next_in_bucket;
    weir_msg msg;
    uint64_t key;
    bool has_key;
    size_t weight;
};

struct newest {
    weir_newest_options options;
    struct entry *oldest, *latest;
    size_t held_bytes, key_count;
    struct entry **buckets, *only_bucket;
    unsigned bucket_bits;
    uint64_t multiplier; /* random, since peers may choose the keys */
    bool awaits_marker, has_ended;
};

/* The index */

static struct entry **bucket_of(const struct newest *self, uint64_t key)
{
    return &self->buckets[self->bucket_bits ? key * self->multiplier >> (64 - self->bucket_bits) : 0];
}

static struct entry **link_to(const struct newest *self, uint64_t key)
{
    struct entry **link = bucket_of(self, key);
    while (*link && (*link)->key != key)
        link = &(*link)->next_in_bucket;
    return link;
}

static void set_buckets(struct newest *self, struct entry **buckets, unsigned bits)
{
    if (self->bucket_bits)
        weir_free(self->buckets);
    self->only_bucket = NULL;
    self->buckets = buckets;
    self->bucket_bits = bits;
}

static void index_entry(const struct newest *self, struct entry *entry)
{
    struct entry **bucket = bucket_of(self, entry->key);
    entry->next_in_bucket = *bucket;
    *bucket = entry;
}

/* Without the memory it is only slower. */
static void grow_index(struct newest *self)
{
    unsigned bits = self->bucket_bits + 2;
    struct entry **buckets = weir_calloc((size_t)1 << bits, sizeof(struct entry *));
    if (!buckets)
        return;
    set_buckets(self, buckets, bits);
    for (struct entry *entry = self->oldest; entry; entry = entry->newer)
        if (entry->has_key)
            index_entry(self, entry);
}

/* The line */

static void append(struct newest *self, struct entry *entry)
{
    if (entry->has_key && ++self->key_count > (size_t)4 << self->bucket_bits)
        grow_index(self);
    if (entry->has_key)
        index_entry(self, entry);
    entry->older = self->latest;
    *(self->latest ? &self->latest->newer : &self->oldest) = entry;
    self->latest = entry;
    self->held_bytes += entry->weight;
}

/* Returns its message, for the caller to release. */
static weir_msg take(struct newest *self, struct entry *entry)
{
    if (entry->has_key) {
        *link_to(self, entry->key) = entry->next_in_bucket;
        if (--self->key_count == 0)
            set_buckets(self, &self->only_bucket, 0);
    }
    *(entry->older ? &entry->older->newer : &self->oldest) = entry->newer;
    *(entry->newer ? &entry->newer->older : &self->latest) = entry->older;
    self->held_bytes -= entry->weight;
    weir_msg msg = entry->msg;
    weir_free(entry);
    return msg;
}

static void drop(struct newest *self, struct entry *entry)
{
    weir_msg msg = take(self, entry);
    weir_msg_release(&msg);
}

/* The writers have gone by now, so an error becomes an event. */
static void pass_all(weir_ctx *ctx)
{
    struct newest *self = weir_ctx_state(ctx);
    while (self->oldest) {
        weir_msg msg = take(self, self->oldest);
        weir_ctx_set_held(ctx, self->held_bytes);
        int err = weir_ctx_write(ctx, msg);
        weir_msg_release(&msg);
        if (err && err != WEIR_ECLOSED)
            weir_ctx_report(ctx, err, "%s: a write that had waited", weir_ctx_name(ctx));
    }
}

static void output_has_left(void *arg, int status)
{
    weir_ctx *ctx = arg;
    struct newest *self = weir_ctx_state(ctx);
    self->awaits_marker = false;
    if (!self->oldest)
        return;
    if (status) { /* If the stage is being removed, later writes may have overtaken these already. */
        weir_channel_abort(weir_ctx_channel(ctx), status);
        return;
    }
    pass_all(ctx);
    weir_ctx_flush(ctx);
}

/* Hooks */

static int added(weir_ctx *ctx)
{
    struct newest *self = weir_ctx_state(ctx);
    self->buckets = &self->only_bucket;
    self->multiplier = weir_loop_random(weir_ctx_loop(ctx)) | 1;
    return weir_ctx_copy_options(ctx, &self->options, sizeof self->options);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct newest *self = weir_ctx_state(ctx);
    struct entry made = {0};
    made.has_key = msg.type != &weir_marker_type &&
                   (!self->options.key || self->options.key(msg, &made.key, self->options.arg));
    if (!self->oldest &&
        (!made.has_key || self->has_ended || !weir_channel_pending_bytes(weir_ctx_channel(ctx))))
        return weir_ctx_write(ctx, msg);

    int err = self->awaits_marker ? 0 : weir_ctx_mark(ctx, output_has_left, ctx);
    if (err)
        return err;
    self->awaits_marker = true;
    struct entry *entry = weir_malloc(sizeof *entry);
    err = entry ? weir_msg_keep(msg, &made.msg) : WEIR_ENOMEM;
    if (err) {
        weir_free(entry);
        return weir_ctx_fail(ctx, err, "%s: keep a write that must wait", weir_ctx_name(ctx));
    }
    made.weight = sizeof *entry + (msg.type == &weir_file_range_type ? 0 : weir_msg_size(msg));
    *entry = made;
    struct entry *replaced = made.has_key ? *link_to(self, made.key) : NULL;
    if (replaced)
        drop(self, replaced);
    append(self, entry);
    weir_ctx_set_held(ctx, self->held_bytes);
    return 0;
}

static void end_output(weir_ctx *ctx)
{
    ((struct newest *)weir_ctx_state(ctx))->has_ended = true;
    pass_all(ctx);
}

static int on_shutdown(weir_ctx *ctx)
{
    end_output(ctx);
    return weir_ctx_shutdown(ctx);
}

static int on_close(weir_ctx *ctx)
{
    end_output(ctx);
    return weir_ctx_close(ctx);
}

static void removed(weir_ctx *ctx)
{
    struct newest *self = weir_ctx_state(ctx);
    while (self->oldest)
        drop(self, self->oldest);
}

weir_stage weir_newest(const weir_newest_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "newest", .state_size = sizeof(struct newest), .added = added,
                     .removed = removed, .write = on_write, .shutdown = on_shutdown, .close = on_close);
    return weir_stage_of(&handler, options);
}
