/* session.h: the state of the frame codec, which its input side, its output side and its timer share. */
#ifndef WEBSOCKET_SESSION_H
#define WEBSOCKET_SESSION_H

#include "websocket/compression.h"
#include "websocket/mask.h"

#include <weir/buffer/utf8.h>
#include <weir/channel/context.h>
#include <weir/channel/peer_wait.h>
#include <weir/websocket.h>

/* RFC 6455, 5.2: the bits of a frame's first byte, of its second, and its sizes. */
enum {
    FRAME_FIN = 0x80,
    FRAME_DEFLATED = 0x40,
    FRAME_RESERVED = 0x30,
    FRAME_OPCODE = 0x0f,
    FRAME_CONTROL = 0x08
};
enum { FRAME_MASKED = 0x80, FRAME_LENGTH = 0x7f, FRAME_LENGTH_16 = 126, FRAME_LENGTH_64 = 127 };
enum { FRAME_HEAD_MAX = 14, CONTROL_MAX = 125, CLOSE_CODE_BYTES = 2 };

/* What the options and the handshake have decided. */
struct settings {
    size_t max_message_bytes, min_deflate_bytes;
    uint64_t message_timeout_ms, close_timeout_ms, ping_interval_ms;
    bool client, fragments;
};

/* A message of which a part has passed. */
struct progress {
    uint8_t kind; /* 0 between messages */
    bool deflated;
    weir_utf8 text;
};

struct session {
    struct settings settings;
    struct compression compression;
    char *protocol;
    struct progress reading, writing;

    /* The data frame that is being read. */
    bool in_frame, last_frame;
    uint8_t key[MASK_BYTES];
    uint64_t frame_left;
    weir_buf gathered;
    const weir_websocket_message *checked; /* the whole message that is being fired: an echo needs no check */

    /* The fragment that is being written, while deflating it takes turns. */
    struct backlog backlog;
    weir_buf packed;
    struct progress after_fragment;
    bool amid_fragment;

    uint64_t heard_ms;
    uint64_t asked_ms; /* when the last ping went, or the closing handshake began */
    weir_peer_wait answer;
    bool unfinished;     /* the input so far ends within a frame or a message */
    bool timing_message; /* the timer runs for that */
    bool pinged;
    bool flush_due; /* for a pong */

    uint16_t farewell; /* the code to close with, once something has decided it */
    bool close_sent, close_received;
    bool input_over; /* no more frames are read */
    bool peer_gone, close_asked;
};

static inline bool close_code_is_legal(unsigned code)
{
    return (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) || (code >= 3000 && code <= 4999);
}

/* session.c */

struct session_start {
    struct settings settings;
    struct terms terms;
    weir_bytes protocol;
};

struct settings session_settings(const weir_websocket_options *options, bool client);
weir_stage session_stage(const struct session_start *start);

/* Tells the peer why with `close_code`, then the handlers with `code`, and closes. Returns 0. */
int session_fail(weir_ctx *ctx, uint16_t close_code, int code, const char *why);

/* Takes the peer's close frame. */
int session_take_close(weir_ctx *ctx, const weir_websocket_message *close);

/* Starts the close timeout. */
void session_await_close(weir_ctx *ctx);

/* Notes that input has come, for the timer. */
void session_heard(weir_ctx *ctx, struct session *session);

/* input.c */
int input_decode(weir_ctx *ctx, weir_bytes *input);

/* output.c */
extern const struct backlog_encoder output_encoder;
int output_write(weir_ctx *ctx, weir_msg msg);
int output_resume(weir_ctx *ctx);
int output_flush(weir_ctx *ctx);

/* Runs a shutdown or a close once the messages before it have been written. */
int output_end(weir_ctx *ctx, backlog_operation *end);

/* These do nothing once a close has been sent. The close also starts the wait for the end. */
int output_control(weir_ctx *ctx, weir_websocket_kind kind, weir_bytes data);
int output_close(weir_ctx *ctx, uint16_t code, weir_bytes reason);

#endif
