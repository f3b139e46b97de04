/* load.c: loads an MQTT broker on loopback. Each publisher keeps `depth` messages on their way to its
 * subscribers, which check their order. It prints the broker's CPU time for each message delivered, or its
 * memory. */
#include "common/example.h"

#include <err.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <weir/mqtt.h>

enum { PAYLOAD_BYTES = 64, WARM_UP_US = 100000 };

struct topic {
    char name[64];
    weir_ctx *publisher;
    uint64_t sent, delivered;
};

struct client {
    struct topic *topic;
    bool publishes;
    uint64_t heard;
};

static size_t port, broker_pid, publishers = 1, audience = 1, depth = 1, qos, milliseconds = 300;
static _Atomic uint64_t delivered;
static sem_t ready;

static int publish(struct topic *topic)
{
    uint8_t payload[PAYLOAD_BYTES] = {0};
    weir_number_store(payload, WEIR_BE64, topic->sent++);
    return weir_mqtt_send(topic->publisher,
                          &(weir_mqtt_packet){WEIR_MQTT_PUBLISH, .qos = (uint8_t)qos,
                                              .topic = weir_bytes_of_text(topic->name),
                                              .payload = weir_bytes_of(payload, sizeof payload)});
}

static int log_in(weir_ctx *ctx)
{
    static const weir_mqtt_login login = {
        .version = WEIR_MQTT_V311, .keep_alive_seconds = 600, .clean_start = true};
    return weir_mqtt_send(ctx, &(weir_mqtt_packet){WEIR_MQTT_CONNECT, .login = &login});
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct client *client = weir_ctx_arg(ctx);
    struct topic *topic = client->topic;
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    if (packet->kind == WEIR_MQTT_PUBLISH) {
        if (packet->payload.len != PAYLOAD_BYTES ||
            weir_number_load(packet->payload.data, WEIR_BE64) != client->heard++)
            errx(1, "a message was lost or changed");
        delivered++;
        return ++topic->delivered % audience ? 0 : publish(topic);
    }
    if (packet->kind == WEIR_MQTT_CONNACK && !client->publishes)
        return weir_mqtt_send(ctx, &(weir_mqtt_packet){WEIR_MQTT_SUBSCRIBE, .qos = (uint8_t)qos,
                                                       .topic = weir_bytes_of_text(topic->name)});
    sem_post(&ready);
    int err = 0;
    if (client->publishes)
        for (topic->publisher = ctx; topic->sent < depth && !err;)
            err = publish(topic);
    return err;
}

static void give_up(weir_ctx *ctx)
{
    errx(1, "the broker closed a connection: %s",
         weir_strerror(weir_channel_close_reason(weir_ctx_channel(ctx))));
}

static int setup(weir_channel *channel, void *arg)
{
    (void)arg;
    return weir_pipeline_add(channel, weir_mqtt_client_codec(NULL), weir_mqtt_session_stage());
}

static void check_connected(weir_channel *channel, const weir_error *error, void *arg)
{
    (void)arg;
    if (!channel)
        example_fail(error);
}

static void join(weir_group *group, struct client *client)
{
    static const weir_handler handler = WEIR_HANDLER(.active = log_in, .read = on_read, .inactive = give_up);
    char address[32];
    weir_error error;
    snprintf(address, sizeof address, "127.0.0.1:%zu", port);
    if (weir_connect(&WEIR_CLIENT(.address = address, .group = group, .setup = setup, .handler = &handler,
                                  .done = check_connected, .arg = client),
                     NULL, &error))
        example_fail(&error);
    sem_wait(&ready);
}

static double broker_cpu_ns(void)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid((pid_t)broker_pid, &clock) || clock_gettime(clock, &used))
        errx(1, "the broker has gone");
    return (double)used.tv_sec * 1e9 + (double)used.tv_nsec;
}

static double broker_resident_bytes(void)
{
    char path[64], line[128];
    snprintf(path, sizeof path, "/proc/%zu/statm", broker_pid);
    FILE *file = fopen(path, "r");
    if (!file || !fgets(line, sizeof line, file))
        err(1, "%s", path);
    fclose(file);
    return strtod(strchr(line, ' '), NULL) * (double)sysconf(_SC_PAGESIZE);
}

int main(int argc, char **argv)
{
    bool is_idle = false;
    const struct flag flags[] = {
        {"port", "N", "The broker's port", .number = &port},
        {"server-pid", "N", "Its process", .number = &broker_pid},
        {"publishers", "N", "Each has a topic of its own", .number = &publishers},
        {"audience", "N", "Subscribers to each topic", .number = &audience},
        {"depth", "N", "Messages on their way from each publisher", .number = &depth},
        {"qos", "N", "Of messages and subscriptions", .number = &qos, .most = 2},
        {"milliseconds", "N", "How long to measure", .number = &milliseconds},
        {"idle", .help = "Only subscribe", .on = &is_idle},
        {0},
    };
    flags_parse(argc, argv, &(struct command){"Loads an MQTT broker.", flags});
    weir_group *group;
    weir_error error;
    struct topic *topics = calloc(publishers, sizeof *topics);
    struct client *clients = calloc(publishers * (audience + 1), sizeof *clients);
    if (!topics || !clients || sem_init(&ready, 0, 0) ||
        weir_group_new(&WEIR_GROUP(.loops = 1), &group, &error))
        errx(1, "cannot start");

    double resident_before = broker_resident_bytes();
    for (size_t i = 0; i < publishers; i++) {
        snprintf(topics[i].name, sizeof topics[i].name, "plant/%d/sensor%zu", getpid(), i);
        for (size_t j = 0; j < audience + !is_idle; j++) {
            *clients = (struct client){&topics[i], .publishes = j == audience};
            join(group, clients++);
        }
    }
    usleep(WARM_UP_US);
    double cpu_ns = broker_cpu_ns(), count = (double)delivered;
    usleep((useconds_t)milliseconds * 1000);
    count = (double)delivered - count;
    cpu_ns = broker_cpu_ns() - cpu_ns;
    if (is_idle)
        printf("{\"bytes\": %.0f}\n",
               (broker_resident_bytes() - resident_before) / (double)(publishers * audience));
    else
        printf("{\"cpu_ns\": %.1f, \"rate\": %.0f, \"busy\": %.3f}\n", cpu_ns / count,
               count * 1000 / (double)milliseconds, cpu_ns / 1e6 / (double)milliseconds);
    fflush(stdout);
    _exit(0);
}
