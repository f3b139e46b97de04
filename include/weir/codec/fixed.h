/* fixed.h: frames that all have one length. Options are checked and copied when a stage is added. */
#ifndef WEIR_CODEC_FIXED_H
#define WEIR_CODEC_FIXED_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_fixed_options {
    size_t struct_size;
    /** It has no default. */
    size_t frame_bytes WEIR_ZERO;
} weir_fixed_options;
WEIR_ENDS_WITH(weir_fixed_options, frame_bytes);
#define WEIR_FIXED(...) WEIR_OPTIONS(weir_fixed_options, __VA_ARGS__)

/** Reads bytes, and passes on one weir_bytes for each frame. An unfinished last frame is dropped. */
weir_stage weir_fixed_decoder(const weir_fixed_options *options);

WEIR_END_DECLS
#endif
