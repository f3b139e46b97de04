/* field_coding.h: what HPACK and QPACK have in common, below the lists of field_list.h. */
#ifndef SUPPORT_FIELD_CODING_H
#define SUPPORT_FIELD_CODING_H

#include <weir/base/memory.h>
#include <weir/buffer/bytes.h>

/* RFC 7541 5.1: an integer that begins in the bits of `mask`. */
static inline bool field_take_integer(weir_bytes *block, uint8_t mask, uint64_t *value)
{
    uint64_t more = 0;
    if (weir_bytes_read_uint(block, WEIR_BYTE, value) != 0)
        return false;
    *value &= mask;
    if (*value == mask && (weir_bytes_read_uint(block, WEIR_VARINT, &more) != 0 || more > UINT32_MAX))
        return false;
    *value += more;
    return true;
}

/* weir's allocator, as an nghttp2_mem or an nghttp3_mem takes it. */

static inline void *field_coder_malloc(size_t size, void *arg)
{
    return weir_malloc(size);
}

static inline void field_coder_free(void *memory, void *arg)
{
    weir_free(memory);
}

static inline void *field_coder_calloc(size_t count, size_t size, void *arg)
{
    return weir_calloc(count, size);
}

static inline void *field_coder_realloc(void *memory, size_t size, void *arg)
{
    return weir_realloc(memory, size);
}

#endif
