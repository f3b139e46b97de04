/* call.h: what both roles of a call share: the framing of messages, between HTTP's pieces and the handlers.
 */
#ifndef GRPC_CALL_H
#define GRPC_CALL_H

#include "support/zstream.h"

#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/channel/pipeline.h>
#include <weir/grpc.h>

/* Each message follows a byte that says whether it is compressed, and four that hold its length. */
enum { PREFIX_BYTES = 5, GZIP_WINDOW_BITS = 15 + 16, ZLIB_STEP_BYTES = 32 << 10 };
enum { DEFAULT_MAX_MESSAGE_BYTES = 4 << 20, DEFAULT_SILENCE_MS = 3600 * 1000 };

#define CALL_NAME "grpc"

enum progress { HEAD_DUE, IN_MESSAGES, ENDED };
enum encoding { ENCODING_IDENTITY, ENCODING_GZIP, ENCODING_UNKNOWN };

struct role {
    /* Ends the call, in both directions. */
    void (*fail)(weir_ctx *ctx, weir_grpc_code code, const char *words);
    /* The peer has ended, and all its messages have been read. */
    int (*take_end)(weir_ctx *ctx, const weir_http_fields *trailers);
    bool is_server;
};

/* It begins the state of either role's handler. */
struct call {
    const struct role *role;
    size_t max_message_bytes;
    enum progress reading, writing;

    weir_buf unread;
    weir_msg end;       /* HTTP's, kept behind `unread` */
    z_stream *inflater; /* within a compressed message */
    weir_buf inflated;
    size_t compressed_left;
    enum encoding peer_encoding;
    bool was_compressed;

    bool has_deflater, compresses;
};

/* input.c */
int input_take(weir_ctx *ctx, weir_msg msg); /* a piece or the end; any other type passes by */
int input_resume(weir_ctx *ctx);
int input_end(weir_ctx *ctx);
void input_release(weir_ctx *ctx);

/* output.c */
int output_begin_gzip(weir_ctx *ctx);
bool output_is_message(weir_msg msg);
int output_message(weir_ctx *ctx, weir_msg msg);
int output_other(weir_ctx *ctx, weir_msg msg);

/* deflater.c: it takes a weir_bytes for a message to compress and frame. Other writes pass, in their turn. */
weir_stage deflater_stage(void);

/* unary.c. The handler of a method with an `answer`, whose argument is that method. */
extern const weir_handler unary_handler;

/* health.c. Says whether the service has that method. */
bool health_find_method(weir_grpc_health *health, const weir_bytes *path, weir_grpc_method *method);

#endif
