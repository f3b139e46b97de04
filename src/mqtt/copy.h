/* copy.h: copies a packet, with all that it points to, into one allocation of the caller's. */
#ifndef MQTT_COPY_H
#define MQTT_COPY_H

#include <weir/mqtt/packet.h>

/* The room that a copy needs beside the packet itself. It must be aligned as a packet is. */
size_t copy_room_bytes(const weir_mqtt_packet *packet);

/* A large payload is shared instead: release the copy's. */
void copy_packet(const weir_mqtt_packet *packet, weir_mqtt_packet *copy, uint8_t *room);

#endif
