/* packer.h: makes a codec of a serialisation library's two functions, such as those of Protocol Buffers.
 * Options are checked and copied when the stage is added. */
#ifndef WEIR_CODEC_PACKER_H
#define WEIR_CODEC_PACKER_H

#include <weir/buffer/buf.h>
#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_packer_options {
    size_t struct_size;
    const weir_msg_type *type WEIR_ZERO; /**< Of the messages that are packed and unpacked. */
    /** Appends the bytes of `value` to `packed`, which is empty. Returns 0 or an error. */
    int (*pack)(const void *value, weir_buf *packed, void *arg) WEIR_ZERO;
    /** Makes `*value` of one whole frame, to which it may point. Returns 0, or an error such as WEIR_EPROTO.
     */
    int (*unpack)(const weir_bytes *frame, void **value, void *arg) WEIR_ZERO;
    /** Frees what `unpack` made, once the handlers have seen it. Default: nothing. */
    void (*free_unpacked)(void *value, void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
} weir_packer_options;
WEIR_ENDS_WITH(weir_packer_options, arg);
#define WEIR_PACKER(...) WEIR_OPTIONS(weir_packer_options, __VA_ARGS__)

/**
 * Unpacks each read of bytes, which a decoder before it has cut into frames, and packs each write of `type`
 * into one of bytes. Other types pass by. Either function may be NULL, so two stages can serve two types.
 *
 * Errors: that of `unpack`, after which the next frame is read as usual; a write returns that of `pack`.
 */
weir_stage weir_packer(const weir_packer_options *options);

WEIR_END_DECLS
#endif
