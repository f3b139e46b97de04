/* logging.h: a handler that logs all that passes its place in the pipeline, and changes nothing. */
#ifndef WEIR_HANDLER_LOGGING_H
#define WEIR_HANDLER_LOGGING_H

#include <weir/base/log.h>
#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_logging_options {
    size_t struct_size;
    /** How much of each message is shown in hex. Default: 256. */
    size_t max_dump_bytes WEIR_ZERO;
    /** Default: WEIR_LOG_DEBUG, which shows once weir_set_logger asks for it. */
    weir_log_level level WEIR_ZERO;
    /** Logs sizes, and no content. */
    bool no_dump WEIR_ZERO;
    bool reserved[3] WEIR_ZERO;
} weir_logging_options;
WEIR_ENDS_WITH(weir_logging_options, reserved);
#define WEIR_LOGGING(...) WEIR_OPTIONS(weir_logging_options, __VA_ARGS__)

/** Each line begins with the channel's id and the stage's name. Options are checked and copied when added. */
weir_stage weir_logging(const weir_logging_options *options);

WEIR_END_DECLS
#endif
