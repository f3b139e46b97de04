/* length.c: the length-field decoder and prepender.
 * All the settings fold into one range of good values, so an ordinary frame costs one comparison. */
#include <inttypes.h>
#include <weir/codec/length.h>

#include "codec/frame.h"
#include "support/util.h"

/* Holds any sum of a field and the settings. */
__extension__ typedef __int128 wide;

/* The values `least` to `least + count - 1`. */
struct range {
    uint64_t least, count;
};

static struct range range_of(wide least, wide most)
{
    if (least < 0)
        least = 0;
    if (most > INT64_MAX)
        most = INT64_MAX;
    return least > most ? (struct range){0, 0}
                        : (struct range){(uint64_t)least, (uint64_t)(most - least + 1)};
}

static bool range_has(const struct range *range, uint64_t value)
{
    return value - range->least < range->count;
}

static int choose_layout(weir_ctx *ctx, size_t width, bool little_endian, weir_layout *layout)
{
    switch (width) {
    case 1:
        *layout = WEIR_BYTE;
        return 0;
    case 2:
        *layout = little_endian ? WEIR_LE16 : WEIR_BE16;
        return 0;
    case 3:
        *layout = little_endian ? WEIR_LE24 : WEIR_BE24;
        return 0;
    case 0:
    case 4:
        *layout = little_endian ? WEIR_LE32 : WEIR_BE32;
        return 0;
    case 8:
        *layout = little_endian ? WEIR_LE64 : WEIR_BE64;
        return 0;
    default:
        return weir_ctx_fail(ctx, WEIR_EINVAL, "field_bytes is %zu, not 1, 2, 3, 4 or 8", width);
    }
}

struct decoder {
    size_t needed_bytes; /* The header's length; SIZE_MAX while skipping, which spares frames a test. */
    size_t offset_bytes, strip_bytes, max_bytes;
    struct range good_fields;
    int64_t adjust_bytes;
    uint64_t extra_bytes; /* What turns a good field into the total, modulo 2^64. */
    uint64_t skip_bytes;
    weir_layout layout;
    bool report_at_end;
};

static size_t header_bytes(const struct decoder *decoder)
{
    return decoder->offset_bytes + weir_layout_width(decoder->layout);
}

static int decoder_added(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    weir_length_decoder_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (!err)
        err = choose_layout(ctx, options.field_bytes, options.little_endian, &decoder->layout);
    if (err)
        return err;

    size_t max = options.max_bytes ? options.max_bytes : FRAME_DEFAULT_MAX_BYTES;
    if (max > INT64_MAX)
        max = INT64_MAX;
    wide header = (wide)options.offset_bytes + weir_layout_width(decoder->layout);
    if (header > max)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "offset_bytes plus field_bytes is over max_bytes (%zu)", max);
    if (options.strip_bytes > max)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "strip_bytes is over max_bytes (%zu)", max);

    wide extra = header + options.adjust_bytes;
    wide shortest = header > options.strip_bytes ? header : options.strip_bytes;
    decoder->needed_bytes = (size_t)header;
    decoder->offset_bytes = options.offset_bytes;
    decoder->strip_bytes = options.strip_bytes;
    decoder->max_bytes = max;
    decoder->good_fields = range_of(shortest - extra, max - extra);
    decoder->adjust_bytes = options.adjust_bytes;
    decoder->extra_bytes = (uint64_t)extra;
    decoder->report_at_end = options.report_at_end;
    return 0;
}

COLD static int skip(weir_ctx *ctx, struct decoder *decoder, weir_bytes *input)
{
    decoder->skip_bytes -= weir_bytes_take(input, decoder->skip_bytes).len;
    if (decoder->skip_bytes)
        return 0;
    decoder->needed_bytes = header_bytes(decoder);
    return decoder->report_at_end ? frame_report_too_long(ctx, decoder->max_bytes) : 0;
}

COLD static int refuse(weir_ctx *ctx, struct decoder *decoder, weir_bytes *input, uint64_t field)
{
    wide total = (wide)header_bytes(decoder) + field + decoder->adjust_bytes;
    if (field > INT64_MAX || total > INT64_MAX || total < header_bytes(decoder))
        return weir_ctx_fail(ctx, WEIR_EPROTO, "no frame can have the length field %" PRIu64, field);
    if (total <= decoder->max_bytes) {
        if (input->len < total)
            return 0;
        return weir_ctx_fail(ctx, WEIR_EPROTO, "a frame of %zu bytes is shorter than strip_bytes (%zu)",
                             (size_t)total, decoder->strip_bytes);
    }
    decoder->needed_bytes = SIZE_MAX;
    decoder->skip_bytes = (uint64_t)total;
    int err = skip(ctx, decoder, input);
    return decoder->report_at_end ? err : frame_report_too_long(ctx, decoder->max_bytes);
}

/* Each case has a constant layout, and so is one load. */
static uint64_t load_field(const uint8_t *field, weir_layout layout)
{
    if (LIKELY(layout == WEIR_BE32))
        return weir_number_load(field, WEIR_BE32);
    switch (layout) {
    case WEIR_BE16:
        return weir_number_load(field, WEIR_BE16);
    case WEIR_BE24:
        return weir_number_load(field, WEIR_BE24);
    case WEIR_BE64:
        return weir_number_load(field, WEIR_BE64);
    case WEIR_LE16:
        return weir_number_load(field, WEIR_LE16);
    case WEIR_LE24:
        return weir_number_load(field, WEIR_LE24);
    case WEIR_LE32:
        return weir_number_load(field, WEIR_LE32);
    case WEIR_LE64:
        return weir_number_load(field, WEIR_LE64);
    default:
        return field[0];
    }
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    if (input->len < decoder->needed_bytes)
        return decoder->skip_bytes ? skip(ctx, decoder, input) : 0;
    uint64_t field = load_field(input->data + decoder->offset_bytes, decoder->layout);
    if (!range_has(&decoder->good_fields, field))
        return refuse(ctx, decoder, input, field);
    size_t total = field + decoder->extra_bytes;
    if (input->len < total)
        return 0;
    return frame_emit(ctx, input, total, decoder->strip_bytes, total - decoder->strip_bytes);
}

weir_stage weir_length_decoder(const weir_length_decoder_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "length-decoder", .state_size = sizeof(struct decoder), .added = decoder_added,
                     .decode = decode);
    return weir_stage_of(&handler, options);
}

struct prepender {
    struct range good_lengths;
    struct range small_lengths; /* The good ones that are joined to their field. */
    uint64_t extra_bytes;       /* What turns a good length into the field, modulo 2^64. */
    weir_layout layout;
    uint8_t width, unused_bits;
    bool little_endian;
};

static int prepender_added(weir_ctx *ctx)
{
    struct prepender *prepender = weir_ctx_state(ctx);
    weir_length_prepender_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (!err)
        err = choose_layout(ctx, options.field_bytes, options.little_endian, &prepender->layout);
    if (err)
        return err;

    size_t width = weir_layout_width(prepender->layout);
    wide extra = (wide)options.adjust_bytes + (options.inclusive ? width : 0);
    wide longest = (width == 8 ? INT64_MAX : ((wide)1 << 8 * width) - 1) - extra;
    prepender->good_lengths = range_of(-extra, longest);
    if (!prepender->good_lengths.count)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "with this adjust_bytes, no length fits field_bytes (%zu)",
                             width);
    prepender->small_lengths = range_of(-extra, longest < FRAME_SMALL_BYTES ? longest : FRAME_SMALL_BYTES);
    prepender->extra_bytes = (uint64_t)extra;
    prepender->width = (uint8_t)width;
    prepender->unused_bits = (uint8_t)(64 - 8 * width);
    prepender->little_endian = options.little_endian;
    return 0;
}

/* Stores eight bytes, of which the field is the first `width`. */
static void store_field(const struct prepender *prepender, uint8_t *to, uint64_t len)
{
    uint64_t field = len + prepender->extra_bytes;
    if (prepender->little_endian)
        weir_number_store(to, WEIR_LE64, field);
    else
        weir_number_store(to, WEIR_BE64, field << prepender->unused_bits);
}

static NOINLINE int prepend_any(weir_ctx *ctx, weir_msg msg)
{
    const struct prepender *prepender = weir_ctx_state(ctx);
    uint64_t len;
    if (!frame_payload_len(msg, &len))
        return weir_ctx_write(ctx, msg);
    if (len < prepender->good_lengths.least)
        return weir_ctx_fail(ctx, WEIR_EPROTO, "adjust_bytes makes the length %" PRIu64 " negative", len);
    if (!range_has(&prepender->good_lengths, len))
        return weir_ctx_fail(ctx, WEIR_ETOOLONG, "the length %" PRIu64 " does not fit field_bytes (%d)", len,
                             prepender->width);
    uint8_t field[8];
    store_field(prepender, field, len);
    return frame_write_prefixed(ctx, weir_bytes_of(field, prepender->width), msg);
}

static inline void join(const struct prepender *prepender, uint8_t *to, weir_bytes payload)
{
    uint8_t *body = to + prepender->width;
    store_field(prepender, to, payload.len);
    frame_copy_small(body, payload.data, payload.len);
}

static NOINLINE int prepend_on_stack(weir_ctx *ctx, const weir_bytes *payload)
{
    const struct prepender *prepender = weir_ctx_state(ctx);
    uint8_t joined[8 + FRAME_SMALL_BYTES];
    join(prepender, joined, *payload);
    return frame_write_joined(ctx, joined, prepender->width + payload->len);
}

static int prepend(weir_ctx *ctx, weir_msg msg)
{
    const struct prepender *prepender = weir_ctx_state(ctx);
    const weir_bytes *payload = msg.value;
    if (msg.type != &weir_bytes_type || !range_has(&prepender->small_lengths, payload->len))
        return prepend_any(ctx, msg);
    weir_bytes body = *payload;
    size_t total = prepender->width + body.len;
    uint8_t *place = total >= 8 ? weir_ctx_write_in_place(ctx, total) : NULL; /* see store_field */
    if (!place)
        return prepend_on_stack(ctx, payload);
    join(prepender, place, body);
    return 0;
}

weir_stage weir_length_prepender(const weir_length_prepender_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "length-prepender", .state_size = sizeof(struct prepender),
                     .added = prepender_added, .write = prepend);
    return weir_stage_of(&handler, options);
}
