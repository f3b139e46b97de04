/* gather.h: buffers in which input waits for as long as a peer likes. */
#ifndef SUPPORT_GATHER_H
#define SUPPORT_GATHER_H

#include <weir/buffer/buf.h>

/* Whether the bytes fill half of their block. A rest that is smaller would pin a whole receive buffer. */
static inline bool gather_may_share(const weir_bytes *bytes)
{
    return weir_bytes_worth_sharing(bytes) && bytes->len >= weir_block_capacity(bytes->block) / 2;
}

/* As weir_buf_append_bytes, by that stricter rule. */
static inline int gather_bytes(weir_buf *buf, const weir_bytes *bytes)
{
    if (gather_may_share(bytes))
        return weir_buf_append_bytes(buf, bytes);
    return weir_buf_append(buf, bytes->data, bytes->len);
}

/* The memory that `buf` holds. */
static inline size_t gather_footprint(const weir_buf *buf)
{
    return buf->bytes.block ? weir_block_capacity(buf->bytes.block) : 0;
}

#endif
