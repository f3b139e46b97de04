/* brotli.c: the coding "br" (RFC 7932), on libbrotli. */
#include "http/codings/coding.h"
#include "support/library_memory.h"
#include "support/util.h"

#if defined(WEIR_WITH_BROTLIENC) && defined(WEIR_WITH_BROTLIDEC)
#include <brotli/decode.h>
#include <brotli/encode.h>
#include <setjmp.h>

enum {
    WINDOW_LOG = 16, /* Each step up doubles its memory and its longest call, and gains about 2%. */
    /* The decoder fills its window, of up to 16 MiB, before it gives any output, unless its input runs out.
     */
    DECODER_STEP_BYTES = 4096
};

struct brotli {
    void *library;
    struct library_memory memory;
    jmp_buf *escape; /* While the encoder runs. */
};

/* Brotli's encoder calls exit if an allocation fails, so it must not hear of that. Its state is nothing but
 * the memory that is listed here, which makes it safe to leave in the middle of a call. */
static void *allocate(void *state, size_t size)
{
    struct brotli *brotli = state;
    void *data = library_allocate(&brotli->memory, size);
    if (!data && brotli->escape)
        longjmp(*brotli->escape, 1);
    return data;
}

static void deallocate(void *state, void *data)
{
    library_deallocate(&((struct brotli *)state)->memory, data);
}

static size_t footprint(const void *state)
{
    return sizeof(struct brotli) + ((const struct brotli *)state)->memory.footprint;
}

static void end(void *state)
{
    library_deallocate_all(&((struct brotli *)state)->memory);
    weir_free(state);
}

static void *begin_encoder(int level, size_t size)
{
    struct brotli *brotli = weir_calloc(1, sizeof *brotli);
    if (!brotli || !(brotli->library = BrotliEncoderCreateInstance(allocate, deallocate, brotli))) {
        weir_free(brotli);
        return NULL;
    }
    BrotliEncoderSetParameter(brotli->library, BROTLI_PARAM_QUALITY, (uint32_t)MAX(2, level / 2 + 1));
    BrotliEncoderSetParameter(brotli->library, BROTLI_PARAM_LGWIN, WINDOW_LOG);
    /* Without a hint, it takes the length of the first piece, and a long one for a reason to use more memory.
     */
    BrotliEncoderSetParameter(brotli->library, BROTLI_PARAM_SIZE_HINT, 1 << WINDOW_LOG);
    return brotli;
}

static NOINLINE int run_encoder(BrotliEncoderState *encoder, weir_bytes input, enum coding_step step,
                                weir_buf *output)
{
    static const BrotliEncoderOperation operations[] = {[CODING_MORE] = BROTLI_OPERATION_PROCESS,
                                                        [CODING_FLUSH] = BROTLI_OPERATION_FLUSH,
                                                        [CODING_FINISH] = BROTLI_OPERATION_FINISH};
    do {
        uint8_t *room;
        int err = weir_buf_reserve(output, CODING_LEAST_ROOM_BYTES, &room);
        if (err)
            return err;
        size_t left = output->room;
        if (!BrotliEncoderCompressStream(encoder, operations[step], &input.len, &input.data, &left, &room,
                                         NULL))
            return WEIR_ENOMEM;
        weir_buf_commit(output, output->room - left);
    } while (input.len || BrotliEncoderHasMoreOutput(encoder));
    return 0;
}

static int encode(void *state, weir_bytes input, enum coding_step step, weir_buf *output)
{
    struct brotli *brotli = state;
    jmp_buf escape;
    if (setjmp(escape)) {
        brotli->escape = NULL;
        return WEIR_ENOMEM;
    }
    brotli->escape = &escape;
    int err = run_encoder(brotli->library, input, step, output);
    brotli->escape = NULL;
    return err;
}

static void *begin_decoder(void)
{
    struct brotli *brotli = weir_calloc(1, sizeof *brotli);
    if (brotli && (brotli->library = BrotliDecoderCreateInstance(allocate, deallocate, brotli)))
        return brotli;
    if (brotli)
        end(brotli);
    return NULL;
}

static int decode(void *state, weir_bytes *input, size_t most, weir_buf *output, const char **why)
{
    BrotliDecoderState *decoder = ((struct brotli *)state)->library;
    if (BrotliDecoderIsFinished(decoder) && input->len) {
        *why = "bytes follow its end";
        return WEIR_EPROTO;
    }
    /* While output waits, more input would only make it run further ahead. */
    size_t offered = BrotliDecoderHasMoreOutput(decoder) ? 0 : MIN(input->len, DECODER_STEP_BYTES);
    size_t unread = offered, left = most;
    const uint8_t *from = input->data;
    uint8_t *room = (uint8_t *)(uintptr_t)(output->bytes.data + output->bytes.len);
    BrotliDecoderResult result = BrotliDecoderDecompressStream(decoder, &unread, &from, &left, &room, NULL);
    if (result == BROTLI_DECODER_RESULT_ERROR) {
        BrotliDecoderErrorCode code = BrotliDecoderGetErrorCode(decoder);
        bool is_memory = code <= BROTLI_DECODER_ERROR_ALLOC_CONTEXT_MODES &&
                         code >= BROTLI_DECODER_ERROR_ALLOC_BLOCK_TYPE_TREES;
        *why = is_memory ? "no room" : "it is not Brotli";
        return is_memory ? WEIR_ENOMEM : WEIR_EPROTO;
    }
    weir_bytes_skip(input, offered - unread);
    weir_buf_commit(output, most - left);
    return result == BROTLI_DECODER_RESULT_SUCCESS ? CODING_WHOLE : 0;
}

const struct http_encoder *const http_brotli_encoder =
    &(const struct http_encoder){"br", 30000, 20, begin_encoder, encode, footprint, end};
const struct http_decoder *const http_brotli_decoder =
    &(const struct http_decoder){3, begin_decoder, decode, footprint, end};
#else
const struct http_encoder *const http_brotli_encoder = NULL;
const struct http_decoder *const http_brotli_decoder = NULL;
#endif
