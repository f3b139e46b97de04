/* zstd.c: the coding "zstd" (RFC 8878), on libzstd. That takes its memory from malloc, since the calls that
 * name an allocator are outside its stable interface. */
#include "http/codings/coding.h"

#ifdef WEIR_WITH_ZSTD
#include <zstd.h>
#include <zstd_errors.h>

enum {
    /* The library's own choices would take 3.5 MiB for each response of unknown length. */
    WINDOW_LOG = 17,
    TABLE_LOG = 15,
    MOST_WINDOW_LOG = 23 /* RFC 9659: HTTP's senders keep to 8 MiB. */
};

static void *begin_encoder(int level, size_t size)
{
    ZSTD_CCtx *state = ZSTD_createCCtx();
    if (!state)
        return NULL;
    ZSTD_CCtx_setParameter(state, ZSTD_c_compressionLevel, (level + 1) / 2);
    ZSTD_CCtx_setParameter(state, ZSTD_c_windowLog, WINDOW_LOG);
    ZSTD_CCtx_setParameter(state, ZSTD_c_hashLog, TABLE_LOG);
    ZSTD_CCtx_setParameter(state, ZSTD_c_chainLog, TABLE_LOG);
    if (size)
        ZSTD_CCtx_setPledgedSrcSize(state, size);
    return state;
}

static int encode(void *state, weir_bytes input, enum coding_step step, weir_buf *output)
{
    static const ZSTD_EndDirective directives[] = {
        [CODING_MORE] = ZSTD_e_continue, [CODING_FLUSH] = ZSTD_e_flush, [CODING_FINISH] = ZSTD_e_end};
    ZSTD_inBuffer from = {input.data, input.len, 0};
    size_t waiting;
    do {
        uint8_t *room;
        int err = weir_buf_reserve(output, CODING_LEAST_ROOM_BYTES, &room);
        if (err)
            return err;
        ZSTD_outBuffer to = {room, output->room, 0};
        waiting = ZSTD_compressStream2(state, &to, &from, directives[step]);
        if (ZSTD_isError(waiting))
            return WEIR_ENOMEM;
        weir_buf_commit(output, to.pos);
    } while (from.pos < from.size || (step != CODING_MORE && waiting));
    return 0;
}

static size_t encoder_footprint(const void *state)
{
    return ZSTD_sizeof_CCtx(state);
}

static void end_encoder(void *state)
{
    ZSTD_freeCCtx(state);
}

static void *begin_decoder(void)
{
    ZSTD_DCtx *state = ZSTD_createDCtx();
    if (state)
        ZSTD_DCtx_setParameter(state, ZSTD_d_windowLogMax, MOST_WINDOW_LOG);
    return state;
}

static int decode(void *state, weir_bytes *input, size_t most, weir_buf *output, const char **why)
{
    ZSTD_inBuffer from = {input->data, input->len, 0};
    ZSTD_outBuffer to = {(void *)(uintptr_t)(output->bytes.data + output->bytes.len), most, 0};
    size_t result = ZSTD_decompressStream(state, &to, &from);
    if (ZSTD_isError(result)) {
        *why = ZSTD_getErrorName(result);
        return ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation ? WEIR_ENOMEM : WEIR_EPROTO;
    }
    weir_bytes_skip(input, from.pos);
    weir_buf_commit(output, to.pos);
    return result ? 0 : CODING_WHOLE;
}

static size_t decoder_footprint(const void *state)
{
    return ZSTD_sizeof_DCtx(state);
}

static void end_decoder(void *state)
{
    ZSTD_freeDCtx(state);
}

const struct http_encoder *const http_zstd_encoder =
    &(const struct http_encoder){"zstd", 20000, 8, begin_encoder, encode, encoder_footprint, end_encoder};
const struct http_decoder *const http_zstd_decoder =
    &(const struct http_decoder){2, begin_decoder, decode, decoder_footprint, end_decoder};
#else
const struct http_encoder *const http_zstd_encoder = NULL;
const struct http_decoder *const http_zstd_decoder = NULL;
#endif
