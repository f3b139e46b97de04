/* session.h: one client's conversation with the broker. */
#ifndef EXAMPLES_MQTT_BROKER_SESSION_H
#define EXAMPLES_MQTT_BROKER_SESSION_H

#include <weir/weir.h>

/* A client has this long to send its CONNECT. After that, its own keep-alive holds, and 0 means none. */
enum { MQTT_CONNECT_TIMEOUT_MS = 10000 };

/* It goes behind mqtt_decoder. */
extern const weir_handler mqtt_session;

#endif
