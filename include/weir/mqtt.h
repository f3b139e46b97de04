/* mqtt.h: MQTT 3.1.1 and 5, for brokers and clients. Link with weir-mqtt. See docs/mqtt.md. */
#ifndef WEIR_MQTT_H
#define WEIR_MQTT_H

#include <weir/mqtt/client.h>
#include <weir/mqtt/codec.h>
#include <weir/mqtt/packet.h>
#include <weir/mqtt/properties.h>
#include <weir/mqtt/session.h>
#include <weir/mqtt/topic.h>

#endif
