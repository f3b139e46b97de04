/* chunked.h: sends any amount of data in flat memory, by pulling it from a source as the peer takes it. */
#ifndef WEIR_HANDLER_CHUNKED_H
#define WEIR_HANDLER_CHUNKED_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** Bytes that are made on demand. A source is counted, and can be written once. */
typedef struct weir_source weir_source;

typedef struct weir_source_options {
    size_t struct_size;
    /**
     * Appends the next bytes, about `len` of them at most, to the empty `chunk`. It runs where the writer's
     * hooks do. Return 0, having appended nothing at the end; WEIR_EAGAIN, to wait for weir_source_resume; or
     * an error, which aborts the channel.
     */
    int (*pull)(void *arg, weir_buf *chunk, size_t len) WEIR_ZERO;
    /**
     * Runs once, after the last pull: with 0 at the end, or else with why the rest was not sent. For a source
     * that no writer took, it runs inside the last release, with WEIR_ECANCELED. To learn that the bytes have
     * left, send a marker behind the source.
     */
    weir_callback *done WEIR_ZERO;
    void *arg WEIR_ZERO;
} weir_source_options;
WEIR_ENDS_WITH(weir_source_options, arg);
#define WEIR_SOURCE(...) WEIR_OPTIONS(weir_source_options, __VA_ARGS__)

/**
 * Makes a source.
 *
 * Ownership: release `*source`. If this fails, `done` never runs.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL if there is no `pull`, or WEIR_ENOMEM.
 */
int weir_source_new(const weir_source_options *options, weir_source **source);

/** As weir_source_new, but it reads `range`, for handlers that must see the bytes. It retains the file. */
int weir_source_of_file(const weir_file_range *range, weir_source **source);

/** Count references. Both do nothing to NULL. Thread: any. */
weir_source *weir_source_retain(weir_source *source);
void weir_source_release(weir_source *source);

/**
 * Says that a source has more to give. It is never too early to call it.
 *
 * Thread:  any.
 * Returns: 0, WEIR_ECLOSED if the source will not be pulled again, or what weir_channel_post does.
 */
int weir_source_resume(weir_source *source);

/** The message to write. A second write of one source fails with WEIR_EINVAL. */
extern const weir_msg_type weir_source_type;

WEIR_STATIC inline weir_msg weir_msg_of_source(weir_source *source)
{
    return weir_msg_of(&weir_source_type, source);
}

typedef struct weir_chunked_writer_options {
    size_t struct_size;
    size_t chunk_bytes WEIR_ZERO; /**< What each pull is asked for. Default: 64 KiB. */
} weir_chunked_writer_options;
WEIR_ENDS_WITH(weir_chunked_writer_options, chunk_bytes);
#define WEIR_CHUNKED_WRITER(...) WEIR_OPTIONS(weir_chunked_writer_options, __VA_ARGS__)

/**
 * A stage that turns sources into writes of bytes. It pulls only while the channel is writable, or when all
 * that it wrote has left. Later writes, markers, a shutdown and a close wait behind a source. Removing the
 * stage while anything waits aborts the channel, since the stream would have a hole.
 */
weir_stage weir_chunked_writer(const weir_chunked_writer_options *options);

WEIR_END_DECLS
#endif
