/* mqtt_client.c: publishes each line of stdin, or prints the messages of a subscription, or both. It connects
 * again whenever it must, and at QoS 2 no line is then lost or doubled. */
#include "common/console.h"
#include "common/example.h"

#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/mqtt.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif
#ifdef WEIR_WITH_WEBSOCKET
#include <weir/websocket.h>
#endif

enum { WINDOW = 64, KEEP_ALIVE_SECONDS = 30, SESSION_SECONDS = 300, STOP_MS = 4000 };

static struct {
    const char *filter, *topic, *tls_host, *websocket_url;
    size_t qos, count;
    struct weir_tls_config *tls;
    sem_t window, heard_all;
    _Atomic bool failed;
} self;

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    if (packet->kind == WEIR_MQTT_CONNACK && !packet->session_present && self.filter)
        return weir_mqtt_send(ctx, &(weir_mqtt_packet){.kind = WEIR_MQTT_SUBSCRIBE,
                                                       .qos = (uint8_t)self.qos,
                                                       .topic = weir_bytes_of_text(self.filter)});
    if (packet->kind == WEIR_MQTT_SUBACK)
        fprintf(stderr, "subscription: %s\n", weir_mqtt_reason_text(packet->payload.data[0]));
    if (packet->kind != WEIR_MQTT_PUBLISH)
        return 0;
    int err = console_print(ctx, packet->payload);
    if (!err)
        err = console_print(ctx, weir_bytes_of_text("\n"));
    if (--self.count == 0)
        sem_post(&self.heard_all);
    return err;
}

static int add_transport(weir_channel *channel, void *arg)
{
    (void)arg;
    int err = 0;
#ifdef WEIR_WITH_TLS
    if (self.tls)
        err = weir_pipeline_add(channel,
                                weir_tls_client(&WEIR_TLS_CLIENT(.config = self.tls, .host = self.tls_host)));
#endif
#ifdef WEIR_WITH_WEBSOCKET
    if (!err && self.websocket_url)
        err = weir_pipeline_add(
            channel, weir_websocket_client(&WEIR_WEBSOCKET(.url = self.websocket_url, .protocols = "mqtt")),
            weir_websocket_stream());
#endif
    return err;
}

static void sent(int status, const weir_mqtt_packet *answer, void *arg)
{
    (void)arg;
    if (status) {
        fprintf(stderr, "a line was not published: %s\n",
                answer ? weir_mqtt_reason_text(answer->reason) : weir_strerror(status));
        self.failed = true;
    }
    sem_post(&self.window);
}

static void publish_lines(weir_mqtt_session *session)
{
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
        const weir_mqtt_packet message = {.kind = WEIR_MQTT_PUBLISH,
                                          .qos = (uint8_t)self.qos,
                                          .topic = weir_bytes_of_text(self.topic),
                                          .payload = weir_bytes_of(line, strcspn(line, "\r\n"))};
        sem_wait(&self.window);
        int err = weir_mqtt_session_send(session, &message, sent, NULL);
        if (err)
            sent(err, NULL, NULL);
    }
    free(line);
    for (int i = 0; i < WINDOW; i++)
        sem_wait(&self.window);
}

int main(int argc, char **argv)
{
    const char *address = NULL, *id = NULL, *ca_file = NULL;
    bool is_311 = false;
    const struct flag flags[] = {
        {"to", "HOST:PORT", "The broker", .text = &address},
        {"publish", "TOPIC", "Publish each line of stdin there", .text = &self.topic},
        {"subscribe", "FILTER", "Print each message as a line", .text = &self.filter},
        {"count", "N", "End after printing this many (never)", .number = &self.count},
        {"qos", "N", "0, 1 or 2 (0)", .number = &self.qos, .most = 2},
        {"id", "NAME", "The client identifier (the broker's choice)", .text = &id},
        {"v311", .help = "Speak version 3.1.1, not 5", .on = &is_311},
#ifdef WEIR_WITH_TLS
        {"tls", "NAME", "Speak TLS to a broker of this name", .text = &self.tls_host},
        {"cacert", "FILE", "Trust these authorities, and not the system's", .text = &ca_file},
#endif
#ifdef WEIR_WITH_WEBSOCKET
        {"websocket", "URL", "Speak WebSocket, asking for this URL", .text = &self.websocket_url},
#endif
        {0},
    };
    flags_parse(argc, argv, &(struct command){"Talks to an MQTT broker.", flags});
    flags_require_endpoint("to", address);
    sem_init(&self.window, 0, WINDOW);
    sem_init(&self.heard_all, 0, 0);

    weir_error error = {WEIR_ENOMEM, "out of memory"};
    weir_group *group;
    weir_mqtt_session *session;
    weir_buf properties = {0};
#ifdef WEIR_WITH_TLS
    if (self.tls_host && weir_tls_client_config_new(&WEIR_TLS(.ca_file = ca_file), &self.tls, &error))
        example_fail(&error);
#endif
    static const weir_handler printer = WEIR_HANDLER(.name = "printer", .read = on_read);
    const weir_mqtt_login login = {.client_id = weir_bytes_of_text(id),
                                   .keep_alive_seconds = KEEP_ALIVE_SECONDS,
                                   .version = is_311 ? WEIR_MQTT_V311 : WEIR_MQTT_V5,
                                   .clean_start = !id};
    if (weir_mqtt_append_property(&properties,
                                  &(weir_mqtt_property){WEIR_MQTT_SESSION_EXPIRY, SESSION_SECONDS}) ||
        weir_group_new(&WEIR_GROUP(.loops = 1), &group, &error) ||
        weir_mqtt_session_new(NULL, &session, &error) ||
        weir_mqtt_connect(
            &WEIR_MQTT_CLIENT(.client = &WEIR_CLIENT(.address = address, .group = group,
                                                     .setup = add_transport, .handler = &printer),
                              .login = &login, .properties = properties.bytes, .session = session),
            NULL, &error))
        example_fail(&error);
    weir_buf_release(&properties);

    if (self.topic)
        publish_lines(session);
    if (self.filter)
        sem_wait(&self.heard_all);
    weir_group_stop(group, STOP_MS);
    weir_group_free(group);
    weir_mqtt_session_release(session);
#ifdef WEIR_WITH_TLS
    weir_tls_config_release(self.tls);
#endif
    return self.failed;
}
