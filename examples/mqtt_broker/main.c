/* main.c: an MQTT 3.1.1 broker, with wildcards, keep-alive and wills. Try, in two terminals:
 *
 *     mosquitto_sub -p 8888 -t 'home/#' -v
 *     mosquitto_pub -p 8888 -t home/kitchen -m 21.5
 *
 * It takes messages at any QoS and delivers them at QoS 0. It stores no session and no retained message, and
 * checks no password. The limits are in packet.h, topics.h and session.h. */
#include "common/example.h"
#include "packet.h"
#include "session.h"

static int setup(weir_channel *channel, void *limit)
{
    return weir_pipeline_add(channel, weir_connection_guard(limit), weir_stage_of(&mqtt_decoder, NULL),
                             weir_stage_of(&mqtt_session, NULL));
}

int main(int argc, char **argv)
{
    size_t max_clients = 100000;
    const struct flag flags[] = {
        {"max-clients", "N", "Refuse connections beyond this many", .number = &max_clients, .least = 1}, {0}};
    struct example example;
    example_parse(&example, argc, argv, "An MQTT 3.1.1 broker that delivers at QoS 0.", flags);

    weir_connection_limit *limit;
    weir_error error;
    if (weir_connection_limit_new(&WEIR_CONNECTION_LIMIT(.max_connections = max_clients), &limit, &error))
        example_fail(&error);
    /* A subscriber's output comes from others, so falling behind is no reason to stop hearing its pings. */
    int status = example_serve(&example,
                               &WEIR_SERVER(.setup = setup, .arg = limit,
                                            .channel = &WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF)));
    weir_connection_limit_free(limit);
    return status;
}
