/* codec.h: turns bytes into weir_mqtt_packet and back, in the version that the connection's CONNECT names.
 *
 * It holds both sides to the protocol's order, and to the terms that each announces in CONNECT or CONNACK:
 * the size of packets, topic aliases, QoS and retaining. A PUBLISH that is read always has its topic, alias
 * or not.
 *
 * A peer that breaks a rule is told why, if its version allows. Then comes an error event (WEIR_EPROTO,
 * WEIR_ETOOLONG or WEIR_ETRUNCATED), and the channel closes.
 *
 * A write that would break one sends nothing, and returns WEIR_EINVAL for a malformed or misplaced packet,
 * WEIR_ETOOLONG if it is larger than the peer takes, WEIR_ENOTSUP if it is against the peer's other terms, or
 * WEIR_ECLOSED after a DISCONNECT. Version 3.1.1 gets the nearest code that it has, and no DISCONNECT but a
 * client's normal one. */
#ifndef WEIR_MQTT_CODEC_H
#define WEIR_MQTT_CODEC_H

#include <weir/mqtt/packet.h>

WEIR_BEGIN_DECLS

typedef struct weir_mqtt_codec_options {
    size_t struct_size;
    size_t max_packet_bytes WEIR_ZERO; /**< Of what is read, after its fixed header. Default: 16 MiB. */
    /** Until the CONNACK. Past it the channel is aborted with WEIR_ETIMEDOUT. Default: 10 s. */
    uint64_t connect_timeout_ms WEIR_ZERO;
} weir_mqtt_codec_options;
WEIR_ENDS_WITH(weir_mqtt_codec_options, connect_timeout_ms);
#define WEIR_MQTT_CODEC(...) WEIR_OPTIONS(weir_mqtt_codec_options, __VA_ARGS__)

/** The codec for a broker's side, and for a client's. Thread: any. */
weir_stage weir_mqtt_server_codec(const weir_mqtt_codec_options *options);
weir_stage weir_mqtt_client_codec(const weir_mqtt_codec_options *options);

WEIR_END_DECLS
#endif
