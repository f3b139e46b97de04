/* message.h: what travels through a pipeline. A message is borrowed, and may live on its sender's stack. */
#ifndef WEIR_CHANNEL_MESSAGE_H
#define WEIR_CHANNEL_MESSAGE_H

#include <weir/base/error.h>
#include <weir/buffer/bytes.h>
#include <weir/buffer/composite.h>
#include <weir/buffer/file.h>

WEIR_BEGIN_DECLS

/**
 * A type of message: a constant whose address is its identity. To wait in a queue or cross threads, a message
 * must be kept, which needs `keep` or `plain_size` unless its value is NULL. The hooks run on any thread.
 */
typedef struct weir_msg_type {
    size_t struct_size;
    const char *name WEIR_ZERO;
    /** The size of a value that a plain copy keeps, because it points to nothing that may go away. */
    size_t plain_size WEIR_ZERO;
    /** Makes a value that lasts until `release`. Returns 0 or an error. */
    int (*keep)(const void *value, void **kept) WEIR_ZERO;
    void (*release)(void *kept) WEIR_ZERO;
    /** How many bytes the message counts for, toward water marks and limits. Default: `plain_size`. */
    size_t (*size)(const void *value) WEIR_ZERO;
} weir_msg_type;
WEIR_ENDS_WITH(weir_msg_type, size);
#define WEIR_MSG_TYPE(...) WEIR_TABLE(weir_msg_type, __VA_ARGS__)

typedef struct weir_msg {
    const weir_msg_type *type;
    const void *value;
} weir_msg;

/** What a stream socket sends: a weir_bytes (which it also reads), a weir_composite or a weir_file_range. */
extern const weir_msg_type weir_bytes_type, weir_composite_type, weir_file_range_type;

/** Makes a message that points to `value`. Thread: any. */
WEIR_STATIC inline weir_msg weir_msg_of(const weir_msg_type *type, const void *value)
{
    weir_msg msg = {type, value};
    return msg;
}

WEIR_STATIC inline weir_msg weir_msg_of_bytes(const weir_bytes *bytes)
{
    return weir_msg_of(&weir_bytes_type, bytes);
}

/** The message's value, or NULL if it is of another type. Ownership: the message's. Thread: any. */
WEIR_STATIC inline const void *weir_msg_as(weir_msg msg, const weir_msg_type *type)
{
    return msg.type == type ? msg.value : NULL;
}

WEIR_STATIC inline const weir_bytes *weir_msg_bytes(weir_msg msg)
{
    return (const weir_bytes *)weir_msg_as(msg, &weir_bytes_type);
}

/** Shows bytes (one part) and a composite alike. Returns false for any other type. Thread: any. */
WEIR_STATIC inline bool weir_msg_parts(weir_msg msg, const weir_bytes **parts, size_t *count)
{
    const weir_composite *composite = (const weir_composite *)weir_msg_as(msg, &weir_composite_type);
    *parts = composite ? composite->parts : weir_msg_bytes(msg);
    *count = composite ? composite->count : *parts ? 1 : 0;
    return composite || *parts;
}

/** How many bytes the message counts for. Thread: any. */
size_t weir_msg_size(weir_msg msg);

/**
 * Makes a message that outlives the call which lent `msg`.
 *
 * Ownership: release `kept` with weir_msg_release.
 * Thread:    any.
 * Returns:   0, WEIR_ENOMEM, WEIR_ETYPE if its type cannot be kept, or its keep hook's error.
 */
int weir_msg_keep(weir_msg msg, weir_msg *kept);

/** Releases a kept message and empties it. An empty one is ignored. Thread: any. */
void weir_msg_release(weir_msg *kept);

/** Kept messages, first in, first out. All zero is an empty queue, which holds no memory. One thread at a
 * time. */
typedef struct weir_msg_queue {
    struct weir_msg_node *last; /**< Private. */
    size_t count;
    size_t size_bytes; /**< The sum of weir_msg_size, with each file range as 128 KiB at most. */
} weir_msg_queue;

/**
 * What to add to the queue's bytes for weir_ctx_set_held, so that the output limit also bounds the number of
 * tiny messages: 32 for each after the first 256.
 */
size_t weir_msg_queue_overhead_bytes(const weir_msg_queue *queue);

/** Keeps `msg` at the back. Returns what weir_msg_keep does. */
int weir_msg_queue_push(weir_msg_queue *queue, weir_msg msg);

/** The message at the front, still the queue's; its type is NULL if there is none. */
weir_msg weir_msg_queue_peek(const weir_msg_queue *queue);

/** Takes the front message, for the caller to release. Returns false if there is none. */
bool weir_msg_queue_pop(weir_msg_queue *queue, weir_msg *kept);

/** Releases every message. */
void weir_msg_queue_clear(weir_msg_queue *queue);

WEIR_END_DECLS
#endif
