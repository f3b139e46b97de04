/* message.c: keeps messages, and queues them. */
#include "channel/channel.h"

#include <weir/base/memory.h>
#include <weir/base/recycler.h>

enum {
    FILE_RANGE_MOST_WEIGHT = 128 * 1024,
    FREE_OF_OVERHEAD = 256 /* so that a short queue counts as just its bytes */
};

struct weir_msg_node {
    struct weir_msg_node *next; /* the list is a ring, so the last leads to the first */
    weir_msg msg;
    size_t weight;
};

union small_object {
    struct weir_msg_node node;
    weir_bytes bytes;
    weir_file_range range;
    weir_composite composite;
};

static weir_recycler spares = WEIR_RECYCLER(sizeof(union small_object), 1024);

static int keep_bytes(const void *value, void **kept)
{
    weir_bytes *bytes = weir_recycler_get(&spares);
    int err = bytes ? weir_bytes_keep(value, bytes) : WEIR_ENOMEM;
    if (err)
        weir_recycler_put(&spares, bytes);
    else
        *kept = bytes;
    return err;
}

static void release_bytes(void *kept)
{
    weir_bytes_release(kept);
    weir_recycler_put(&spares, kept);
}

static size_t bytes_size(const void *value)
{
    return ((const weir_bytes *)value)->len;
}

static void release_composite(void *kept)
{
    weir_composite_release(kept);
    weir_recycler_put(&spares, kept);
}

static int keep_composite(const void *value, void **kept)
{
    const weir_composite *original = value;
    weir_composite *composite = weir_recycler_get(&spares);
    int err = composite ? weir_composite_slice(original, 0, original->len, composite) : WEIR_ENOMEM;
    if (err)
        weir_recycler_put(&spares, composite);
    else
        *kept = composite;
    return err;
}

static size_t composite_size(const void *value)
{
    return ((const weir_composite *)value)->len;
}

static int keep_range(const void *value, void **kept)
{
    weir_file_range *range = weir_recycler_get(&spares);
    if (!range)
        return WEIR_ENOMEM;
    *range = *(const weir_file_range *)value;
    weir_file_retain(range->file);
    *kept = range;
    return 0;
}

static void release_range(void *kept)
{
    weir_file_release(((weir_file_range *)kept)->file);
    weir_recycler_put(&spares, kept);
}

static size_t range_size(const void *value)
{
    return ((const weir_file_range *)value)->len;
}

const weir_msg_type weir_bytes_type =
    WEIR_MSG_TYPE(.name = "bytes", .keep = keep_bytes, .release = release_bytes, .size = bytes_size);
const weir_msg_type weir_composite_type = WEIR_MSG_TYPE(.name = "composite", .keep = keep_composite,
                                                        .release = release_composite, .size = composite_size);
const weir_msg_type weir_file_range_type =
    WEIR_MSG_TYPE(.name = "file range", .keep = keep_range, .release = release_range, .size = range_size);

size_t weir_msg_size(weir_msg msg)
{
    if (!msg.type || !msg.value)
        return 0;
    return msg.type->size ? msg.type->size(msg.value) : msg.type->plain_size;
}

size_t message_weight(weir_msg msg)
{
    size_t size = weir_msg_size(msg);
    return msg.type == &weir_file_range_type ? MIN(size, FILE_RANGE_MOST_WEIGHT) : size;
}

int weir_msg_keep(weir_msg msg, weir_msg *kept)
{
    void *value = NULL;
    if (!msg.type || (msg.value && !msg.type->keep && !msg.type->plain_size))
        return WEIR_ETYPE;
    if (msg.value && msg.type->keep) {
        int err = msg.type->keep(msg.value, &value);
        if (err)
            return err;
    } else if (msg.value) {
        value = weir_malloc(msg.type->plain_size);
        if (!value)
            return WEIR_ENOMEM;
        memcpy(value, msg.value, msg.type->plain_size);
    }
    *kept = weir_msg_of(msg.type, value);
    return 0;
}

void weir_msg_release(weir_msg *kept)
{
    weir_msg msg = *kept;
    *kept = weir_msg_of(NULL, NULL);
    if (!msg.value)
        return;
    if (!msg.type->keep)
        weir_free((void *)(uintptr_t)msg.value);
    else if (msg.type->release)
        msg.type->release((void *)(uintptr_t)msg.value);
}

size_t weir_msg_queue_overhead_bytes(const weir_msg_queue *queue)
{
    return queue->count > FREE_OF_OVERHEAD ? (queue->count - FREE_OF_OVERHEAD) * MESSAGE_LEAST_WEIGHT : 0;
}

int weir_msg_queue_push(weir_msg_queue *queue, weir_msg msg)
{
    struct weir_msg_node *node = weir_recycler_get(&spares);
    int err = node ? weir_msg_keep(msg, &node->msg) : WEIR_ENOMEM;
    if (err) {
        weir_recycler_put(&spares, node);
        return err;
    }
    node->weight = message_weight(msg);
    node->next = queue->last ? queue->last->next : node;
    if (queue->last)
        queue->last->next = node;
    queue->last = node;
    queue->count++;
    queue->size_bytes += node->weight;
    return 0;
}

weir_msg weir_msg_queue_peek(const weir_msg_queue *queue)
{
    return queue->last ? queue->last->next->msg : weir_msg_of(NULL, NULL);
}

bool weir_msg_queue_pop(weir_msg_queue *queue, weir_msg *kept)
{
    if (!queue->last)
        return false;
    struct weir_msg_node *node = queue->last->next;
    if (node == queue->last)
        queue->last = NULL;
    else
        queue->last->next = node->next;
    queue->count--;
    queue->size_bytes -= node->weight;
    *kept = node->msg;
    weir_recycler_put(&spares, node);
    return true;
}

void weir_msg_queue_clear(weir_msg_queue *queue)
{
    for (weir_msg kept; weir_msg_queue_pop(queue, &kept);)
        weir_msg_release(&kept);
}

void message_queue_splice(weir_msg_queue *to, weir_msg_queue *from)
{
    if (!from->last)
        return;
    if (to->last) {
        struct weir_msg_node *front = to->last->next;
        to->last->next = from->last->next;
        from->last->next = front;
    }
    *to = (weir_msg_queue){from->last, to->count + from->count, to->size_bytes + from->size_bytes};
    *from = (weir_msg_queue){0};
}

void message_queue_for_each(const weir_msg_queue *queue, void (*visit)(weir_msg msg))
{
    const struct weir_msg_node *node = queue->last;
    for (size_t i = 0; i < queue->count; i++) {
        node = node->next;
        visit(node->msg);
    }
}
