/* mqtt_fuzz.c: weir-mqtt's codec in both roles. No split changes what it reads, what it reads can be written
 * again and is then read the same, and the session stage takes any run of packets. */
#include "decoding.h"

#include <stdlib.h>
#include <weir/mqtt.h>

static void record_bytes(weir_buf *record, const weir_bytes *bytes)
{
    decoding_record_frame(record, weir_msg_of_bytes(bytes));
}

static void record_packet(weir_buf *record, weir_msg msg)
{
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    weir_buf_printf(record, "%d %d %d %d %d %d %d", packet->kind, packet->id, packet->qos, packet->reason,
                    packet->retain, packet->duplicate, packet->session_present);
    record_bytes(record, &packet->topic);
    record_bytes(record, &packet->payload);
    record_bytes(record, &packet->properties);
    const weir_mqtt_login *login = packet->login;
    if (!login)
        return;
    weir_buf_printf(record, "%d %d %d %d %d", login->version, login->clean_start, login->keep_alive_seconds,
                    login->user.data != NULL, login->password.data != NULL);
    record_bytes(record, &login->client_id);
    record_bytes(record, &login->user);
    record_bytes(record, &login->password);
    if (login->will)
        record_packet(record, weir_msg_of(&weir_mqtt_type, login->will));
}

static int add_stage(weir_channel *channel, void *stage)
{
    return weir_pipeline_add(channel, *(weir_stage *)stage);
}

static weir_embedded *embed(weir_stage stage)
{
    weir_embedded *embedded;
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = add_stage, .arg = &stage), &embedded, NULL))
        abort();
    return embedded;
}

static int write_packet(weir_embedded *embedded, const weir_mqtt_packet *packet)
{
    return weir_channel_write(weir_embedded_channel(embedded), weir_msg_of(&weir_mqtt_type, packet));
}

static void write_and_read_again(weir_embedded *writer, weir_embedded *reader, weir_msg msg)
{
    weir_buf wire = {0}, before = {0}, after = {0};
    weir_msg again;
    int err = write_packet(writer, weir_msg_mqtt(msg));
    if (err == WEIR_ECLOSED)
        return;
    if (err || weir_embedded_take_output(writer, &wire) ||
        weir_embedded_feed(reader, weir_msg_of_bytes(&wire.bytes)) ||
        !weir_embedded_take_read(reader, &again))
        abort();
    record_packet(&before, msg);
    record_packet(&after, again);
    if (!weir_bytes_equal(&before.bytes, &after.bytes))
        abort();
    weir_msg_release(&again);
    weir_buf_release(&wire);
    weir_buf_release(&before);
    weir_buf_release(&after);
}

static void check_round_trip(weir_bytes input)
{
    weir_embedded *first = embed(weir_mqtt_server_codec(NULL)), *writer = embed(weir_mqtt_client_codec(NULL)),
                  *second = embed(weir_mqtt_server_codec(NULL));
    weir_embedded_feed(first, weir_msg_of_bytes(&input));
    for (weir_msg msg; weir_embedded_take_read(first, &msg); weir_msg_release(&msg))
        write_and_read_again(writer, second, msg);
    weir_embedded_free(first);
    weir_embedded_free(writer);
    weir_embedded_free(second);
}

static const uint8_t terms[] = {WEIR_MQTT_TOPIC_ALIAS_MAXIMUM, 1, 44, WEIR_MQTT_RECEIVE_MAXIMUM, 0, 3};

/* It accepts every client, and sends every message back. */
static int converse(weir_ctx *ctx, weir_msg msg)
{
    weir_mqtt_packet packet = *weir_msg_mqtt(msg);
    if (packet.kind == WEIR_MQTT_CONNECT)
        packet = (weir_mqtt_packet){WEIR_MQTT_CONNACK, .properties = weir_bytes_of(terms, sizeof terms)};
    if (packet.kind == WEIR_MQTT_PUBLISH && !weir_mqtt_matches(&packet.topic, &packet.topic))
        abort();
    weir_mqtt_send(ctx, &packet);
    return 0;
}

static void check_session(uint8_t setting, weir_bytes input)
{
    static const weir_handler handler = WEIR_HANDLER(.read = converse);
    bool is_client = setting & 1;
    weir_embedded *embedded = embed(is_client ? weir_mqtt_client_codec(NULL) : weir_mqtt_server_codec(NULL));
    if (weir_pipeline_add(weir_embedded_channel(embedded), weir_mqtt_session_stage(),
                          weir_stage_of(&handler, NULL)))
        abort();
    const weir_mqtt_login login = {.version = setting & 2 ? WEIR_MQTT_V5 : WEIR_MQTT_V311,
                                   .clean_start = true};
    if (is_client &&
        write_packet(embedded, &(weir_mqtt_packet){WEIR_MQTT_CONNECT, .login = &login,
                                                   .properties = weir_bytes_of(terms, sizeof terms)}))
        abort();
    weir_embedded_feed(embedded, weir_msg_of_bytes(&input));
    weir_embedded_advance(embedded, setting * UINT64_C(1000));
    weir_embedded_free(embedded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    decoding_check(weir_mqtt_server_codec(NULL), input, record_packet);
    uint8_t setting = decoding_setting(&input);
    check_round_trip(input);
    check_session(setting, input);
    return 0;
}
