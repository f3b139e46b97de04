/* rig.h: an echoing WebSocket endpoint of either role in an embedded channel, with the test as its peer. */
#ifndef TESTS_WEBSOCKET_RIG_H
#define TESTS_WEBSOCKET_RIG_H

#include "support/test.h"

#include <weir/http.h>
#include <weir/websocket.h>
#include <weir/weir.h>

/** A literal that may hold NUL. */
#define BYTES(literal)                                                                                       \
    {                                                                                                        \
        (const uint8_t *)(literal), sizeof(literal) - 1, NULL                                                \
    }

#define GOOD_REQUEST_FIELDS                                                                                  \
    "Host: example.test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"       \
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"

/** First bytes of frames. */
enum { TEXT = 0x81, BINARY = 0x82, LAST = 0x80, CLOSE = 0x88, PING = 0x89, PONG = 0x8a };
enum { TEXT_START = 0x01, BINARY_START = 0x02, MIDDLE = 0x00, DEFLATED = 0x40 };

struct rig {
    weir_websocket_options options;
    bool client;
    weir_http_route route;
    weir_embedded *embedded;
    weir_channel *channel;
    weir_ctx *ctx;    /**< The echo handler's, once it is active. */
    weir_buf output;  /**< What the endpoint has sent, and the test has yet to take. */
    weir_buf events;  /**< As text: "ping:x close:1000:bye end ". */
    weir_error error; /**< The first. */
    char head[2048];  /**< The last HTTP head that was taken. */
    bool silent;      /**< Reads are noted as events, and not echoed. */
    bool pause_on_read;
};

/** Makes the endpoint. A client's request is then in `head`. */
void rig_start(struct rig *rig, bool client, weir_websocket_options options);
void rig_start_with(struct rig *rig, bool client, weir_websocket_options options,
                    const weir_channel_options *channel);
/** Also does the handshake, in which the peer names `extensions` unless that is NULL. */
void rig_open(struct rig *rig, bool client, weir_websocket_options options, const char *extensions);
void rig_free(struct rig *rig);

/** Feeds `step` bytes to a read. 0 means all. */
void rig_feed(struct rig *rig, weir_bytes input, size_t step);
void rig_feed_frame(struct rig *rig, unsigned flags, weir_bytes payload);
void rig_take_head(struct rig *rig);
/** The Sec-WebSocket-Accept value for a client's request. */
const char *rig_proof(const struct rig *rig);

/** Appends a frame as the endpoint's peer would send it. */
void rig_frame(const struct rig *rig, weir_buf *to, unsigned flags, weir_bytes payload);

/** Takes a frame, whose form it checks. Returns its first byte, or -1 if there is none. Release `payload`. */
int rig_take_frame(struct rig *rig, weir_buf *payload);

/** Takes all frames, as text: "81:hello 8a: close:1002 ". Other than plain ASCII is in hex. It is static. */
const char *rig_take_frames(struct rig *rig);

void rig_expect_events(struct rig *rig, const char *events);

#endif
