/* packet.h: the packets of MQTT 3.1.1, as a broker reads and writes them. */
#ifndef EXAMPLES_MQTT_BROKER_PACKET_H
#define EXAMPLES_MQTT_BROKER_PACKET_H

#include <weir/weir.h>

enum { MQTT_MAX_PACKET_BYTES = 16 * 1024 * 1024, MQTT_MAX_TOPIC_LEVELS = 128 };

enum mqtt_kind {
    MQTT_CONNECT = 1,
    MQTT_CONNACK,
    MQTT_PUBLISH,
    MQTT_PUBACK,
    MQTT_PUBREC,
    MQTT_PUBREL,
    MQTT_PUBCOMP,
    MQTT_SUBSCRIBE,
    MQTT_SUBACK,
    MQTT_UNSUBSCRIBE,
    MQTT_UNSUBACK,
    MQTT_PINGREQ,
    MQTT_PINGRESP,
    MQTT_DISCONNECT
};

/* A well-formed packet from a client. It points into the input, and what it lacks is zero. */
struct mqtt_packet {
    enum mqtt_kind kind;
    uint16_t id;
    uint8_t qos;
    weir_bytes topic, payload; /* of a PUBLISH, or the will of a CONNECT */
    weir_bytes filters;        /* of a SUBSCRIBE or UNSUBSCRIBE: see mqtt_take_filter */
    weir_bytes client_id;
    uint16_t keep_alive_seconds;
    bool clean_session;
    bool other_version; /* a CONNECT whose rest was not read */
};

extern const weir_msg_type mqtt_packet_type;

/* Reads bytes, and passes on one mqtt_packet for each packet. */
extern const weir_handler mqtt_decoder;

/* Takes the next filter, while `packet->filters` is not empty. */
weir_bytes mqtt_take_filter(struct mqtt_packet *packet);

/* Appends the start of a packet, and makes room for the `body_bytes` that follow it. */
int mqtt_begin(weir_buf *buf, enum mqtt_kind kind, size_t body_bytes);

/* Appends a PUBLISH at QoS 0. */
int mqtt_append_publish(weir_buf *buf, const weir_bytes *topic, const weir_bytes *payload);

#endif
