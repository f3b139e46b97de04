/* proxy_protocol.h: reads and writes the PROXY header (version 1 or 2) that a load balancer puts before a
 * connection.
 *
 * Whoever can connect can claim any address, so use it only on a port that the balancer alone can reach. */
#ifndef WEIR_HANDLER_PROXY_PROTOCOL_H
#define WEIR_HANDLER_PROXY_PROTOCOL_H

#include <weir/base/address.h>
#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_proxy_protocol_options {
    size_t struct_size;
    uint64_t timeout_ms WEIR_ZERO; /**< For the whole header. Default: 10 s. */
} weir_proxy_protocol_options;
WEIR_ENDS_WITH(weir_proxy_protocol_options, timeout_ms);
#define WEIR_PROXY_PROTOCOL(...) WEIR_OPTIONS(weir_proxy_protocol_options, __VA_ARGS__)

/**
 * A stage that goes first in a server's pipeline. It reads the header, makes weir_channel_peer_address and
 * weir_channel_local_address report what that says, lets later handlers become active, and removes itself.
 * A header without addresses (LOCAL, UNKNOWN) leaves the real ones. A missing or bad header, or a wrong
 * checksum, is an error event (WEIR_EPROTO, WEIR_ETRUNCATED or WEIR_ETIMEDOUT), and aborts the channel.
 *
 * Thread: any.
 */
weir_stage weir_proxy_protocol(const weir_proxy_protocol_options *options);

/** Some types of version 2's extra fields. */
enum { WEIR_PROXY_TLV_ALPN = 0x01, WEIR_PROXY_TLV_AUTHORITY = 0x02, WEIR_PROXY_TLV_UNIQUE_ID = 0x05 };

/**
 * Finds the first extra field of that type in the channel's header.
 *
 * Ownership: `value` is borrowed, until the channel's handlers are removed.
 * Thread:    the channel's loop.
 * Returns:   0, or WEIR_ENOENT.
 */
int weir_proxy_protocol_tlv(const weir_channel *channel, uint8_t type, weir_bytes *value);

/** An extra field. It never grows. */
typedef struct weir_proxy_tlv {
    uint8_t type;
    weir_bytes value;
} weir_proxy_tlv;

typedef struct weir_proxy_sender_options {
    size_t struct_size;
    /** The client's address, and the one that it connected to. Without both, the header has none. */
    const weir_address *peer WEIR_ZERO;
    const weir_address *local WEIR_ZERO;
    const weir_proxy_tlv *tlvs WEIR_ZERO;
    size_t tlv_count WEIR_ZERO;
    bool checksum WEIR_ZERO;  /**< Adds a CRC-32C, which some readers demand. */
    bool version_1 WEIR_ZERO; /**< Writes the line of text, which has neither extra fields nor a checksum. */
    bool reserved[6] WEIR_ZERO;
} weir_proxy_sender_options;
WEIR_ENDS_WITH(weir_proxy_sender_options, reserved);
#define WEIR_PROXY_SENDER(...) WEIR_OPTIONS(weir_proxy_sender_options, __VA_ARGS__)

/**
 * A stage that goes first in the pipeline of a connection to a server. It writes a header as it is added, and
 * then removes itself. Adding it fails with WEIR_EINVAL, or WEIR_ETOOLONG for 64 KiB of extra fields.
 *
 * Thread: any.
 */
weir_stage weir_proxy_sender(const weir_proxy_sender_options *options);

WEIR_END_DECLS
#endif
