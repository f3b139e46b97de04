/* codec.c: the handler that frames packets, and holds both sides to the order and the terms of a connection.
 */
#include "mqtt/aliases.h"
#include "mqtt/wire.h"

#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/mqtt/codec.h>
#include <weir/mqtt/properties.h>

enum { DEFAULT_CONNECT_TIMEOUT_MS = 10000 };

/* Both directions move it on. Nothing is written once this side has sent its last word. */
enum phase { BEFORE_CONNECT, BEFORE_CONNACK, CONNECTED };

/* What one side takes, by its CONNECT or CONNACK. */
struct terms {
    uint32_t max_packet_bytes;
    uint16_t max_alias;
    uint8_t max_qos;
    bool takes_retained;
};

struct codec {
    size_t max_body_bytes;
    uint64_t connect_timeout_ms;
    struct aliases *aliases;
    struct terms own, peer;
    enum phase phase;
    uint8_t version;
    bool is_client;
    bool authenticates; /* the CONNECT named a method */
    bool said_last_word;
};

static struct terms terms_of(weir_bytes properties)
{
    return (struct terms){
        .max_packet_bytes = weir_mqtt_property_number(&properties, WEIR_MQTT_MAXIMUM_PACKET_SIZE, UINT32_MAX),
        .max_alias = (uint16_t)weir_mqtt_property_number(&properties, WEIR_MQTT_TOPIC_ALIAS_MAXIMUM, 0),
        .max_qos = (uint8_t)weir_mqtt_property_number(&properties, WEIR_MQTT_MAXIMUM_QOS, MQTT_MAX_QOS),
        .takes_retained = weir_mqtt_property_number(&properties, WEIR_MQTT_RETAIN_AVAILABLE, true)};
}

/* Returns what is wrong with a packet of this kind at this point, or NULL. A client need not wait for the
 * CONNACK. */
static const char *check_order(const struct codec *codec, weir_mqtt_kind kind, bool from_client)
{
    if ((codec->phase == BEFORE_CONNECT) != (kind == WEIR_MQTT_CONNECT))
        return "CONNECT must come first, and only once";
    if (kind == WEIR_MQTT_AUTH)
        return codec->authenticates ? NULL : "AUTH needs a CONNECT with an authentication method";
    if (!from_client && (codec->phase == BEFORE_CONNACK) != (kind == WEIR_MQTT_CONNACK))
        return "CONNACK must come first, and only once";
    return NULL;
}

static struct fault check_terms(const weir_mqtt_packet *publish, const struct terms *terms, uint8_t version)
{
    weir_mqtt_property alias;
    if (publish->qos > terms->max_qos)
        return (struct fault){"a QoS over the Maximum QoS", WEIR_MQTT_QOS_UNSUPPORTED};
    if (publish->retain && !terms->takes_retained)
        return (struct fault){"a message to retain, where none is", WEIR_MQTT_RETAIN_UNSUPPORTED};
    if (publish->properties.len && version == WEIR_MQTT_V5 &&
        weir_mqtt_find_property(&publish->properties, WEIR_MQTT_TOPIC_ALIAS, &alias) &&
        (!alias.number || alias.number > terms->max_alias))
        return (struct fault){"a topic alias out of range", WEIR_MQTT_INVALID_TOPIC_ALIAS};
    return NO_FAULT;
}

/* Learns from a CONNECT or a CONNACK, whose sender's terms these are. */
static void note_handshake(weir_ctx *ctx, const weir_mqtt_packet *packet, struct terms *terms)
{
    struct codec *codec = weir_ctx_state(ctx);
    weir_bytes properties = codec->version == WEIR_MQTT_V5 ? packet->properties : weir_bytes_of(NULL, 0);
    *terms = terms_of(properties);
    if (packet->kind == WEIR_MQTT_CONNECT) {
        codec->phase = BEFORE_CONNACK;
        codec->authenticates = weir_mqtt_find_property(&properties, WEIR_MQTT_AUTHENTICATION_METHOD, NULL);
    } else {
        codec->phase = CONNECTED;
        weir_ctx_stop_timer(ctx);
    }
}

/* In version 3.1.1 a DISCONNECT can only mean that all is well, so a failure is told by closing alone. */
static bool is_unsayable(const struct codec *codec, const weir_mqtt_packet *packet)
{
    return packet->kind == WEIR_MQTT_DISCONNECT && codec->version != WEIR_MQTT_V5 &&
           (!codec->is_client || packet->reason);
}

static int write_checked(weir_ctx *ctx, struct codec *codec, const weir_mqtt_packet *packet)
{
    struct dialect dialect = {codec->version, codec->is_client};
    if (packet->kind == WEIR_MQTT_CONNECT && packet->login)
        dialect.version = login_version(packet->login);
    if (!rules_allow_kind(packet->kind, dialect))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "this side of MQTT has no packet of kind %d", packet->kind);
    const char *disorder = check_order(codec, packet->kind, codec->is_client);
    if (disorder)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "%s", disorder);
    struct fault fault = rules_check(packet, dialect);
    if (fault.words)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "an MQTT packet with %s", fault.words);
    if (packet->kind == WEIR_MQTT_PUBLISH &&
        (fault = check_terms(packet, &codec->peer, dialect.version)).words)
        return weir_ctx_fail(ctx, WEIR_ENOTSUP, "the peer takes no MQTT packet with %s", fault.words);
    int err = wire_write(ctx, packet, dialect.version, codec->peer.max_packet_bytes);
    if (!err && packet->kind <= WEIR_MQTT_CONNACK) {
        codec->version = dialect.version;
        note_handshake(ctx, packet, &codec->own);
    }
    return err;
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct codec *codec = weir_ctx_state(ctx);
    const weir_mqtt_packet *packet = weir_msg_mqtt(msg);
    if (!packet)
        return weir_ctx_write(ctx, msg);
    if (codec->said_last_word)
        return WEIR_ECLOSED;
    int err = is_unsayable(codec, packet) ? 0 : write_checked(ctx, codec, packet);
    if (!err &&
        (packet->kind == WEIR_MQTT_DISCONNECT || (packet->kind == WEIR_MQTT_CONNACK && packet->reason)))
        codec->said_last_word = true;
    return err;
}

/* Tells the peer what it did wrong, in the way that MQTT 5, 4.13, and MQTT 3.1.1, 3.1.4, allow. */
static void tell_fault(weir_ctx *ctx, struct codec *codec, uint8_t reason)
{
    bool owes_connack = !codec->is_client && codec->phase != CONNECTED;
    bool has_return_code = reason == WEIR_MQTT_UNSUPPORTED_VERSION || reason == WEIR_MQTT_INVALID_CLIENT_ID;
    const weir_mqtt_packet packet = {owes_connack ? WEIR_MQTT_CONNACK : WEIR_MQTT_DISCONNECT,
                                     .reason = reason};
    if (!codec->said_last_word && (codec->version == WEIR_MQTT_V5 || has_return_code))
        wire_write(ctx, &packet, codec->version, codec->peer.max_packet_bytes);
    codec->said_last_word = true;
}

/* A handler may swallow the error, but the stream cannot go on. */
#define REFUSE(ctx, reason, code, ...)                                                                       \
    (tell_fault(ctx, weir_ctx_state(ctx), reason), weir_ctx_report(ctx, code, __VA_ARGS__),                  \
     weir_ctx_close(ctx))

static int refuse_fault(weir_ctx *ctx, struct fault fault)
{
    return REFUSE(ctx, fault.reason, WEIR_EPROTO, "an MQTT packet with %s", fault.words);
}

static int read_publish(weir_ctx *ctx, struct codec *codec, weir_mqtt_packet *packet)
{
    struct fault fault = check_terms(packet, &codec->own, codec->version);
    if (fault.words)
        return refuse_fault(ctx, fault);
    uint16_t alias = (uint16_t)weir_mqtt_property_number(&packet->properties, WEIR_MQTT_TOPIC_ALIAS, 0);
    if (alias && packet->topic.len && aliases_set(&codec->aliases, alias, &packet->topic))
        return REFUSE(ctx, WEIR_MQTT_IMPLEMENTATION_ERROR, WEIR_ENOMEM, "keep an MQTT topic alias");
    if (!packet->topic.len && !(packet->topic = aliases_get(codec->aliases, alias)).len)
        return refuse_fault(ctx, PROTOCOL_ERROR("a topic alias that was never set"));
    return weir_ctx_fire_read(ctx, weir_msg_of(&weir_mqtt_type, packet));
}

static int read_packet(weir_ctx *ctx, struct codec *codec, uint8_t first_byte, weir_bytes body)
{
    struct parsed parsed;
    struct fault fault = wire_parse(first_byte, body, &codec->version, &parsed);
    if (!fault.words)
        fault = rules_check(&parsed.packet, (struct dialect){codec->version, !codec->is_client});
    if (fault.words)
        return refuse_fault(ctx, fault);
    if (parsed.packet.kind == WEIR_MQTT_PUBLISH)
        return read_publish(ctx, codec, &parsed.packet);
    if (parsed.packet.kind <= WEIR_MQTT_CONNACK)
        note_handshake(ctx, &parsed.packet, &codec->peer);
    return weir_ctx_fire_read(ctx, weir_msg_of(&weir_mqtt_type, &parsed.packet));
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct codec *codec = weir_ctx_state(ctx);
    uint8_t first_byte = input->data[0];
    weir_mqtt_kind kind = first_byte >> 4;
    bool has_right_flags = kind == WEIR_MQTT_PUBLISH || first_byte == first_byte_of(kind);
    if (!has_right_flags || !rules_allow_kind(kind, (struct dialect){codec->version, !codec->is_client}))
        return REFUSE(ctx, has_right_flags && kind ? WEIR_MQTT_PROTOCOL_ERROR : WEIR_MQTT_MALFORMED,
                      WEIR_EPROTO, "no MQTT packet from a %s begins with 0x%02x",
                      codec->is_client ? "broker" : "client", first_byte);
    const char *disorder = check_order(codec, kind, !codec->is_client);
    if (disorder)
        return REFUSE(ctx, WEIR_MQTT_PROTOCOL_ERROR, WEIR_EPROTO, "%s", disorder);

    weir_bytes length = *input;
    weir_bytes_skip(&length, 1);
    length = weir_bytes_take(&length, MQTT_MAX_VARINT_BYTES);
    size_t seen = length.len;
    uint64_t body_bytes;
    if (weir_bytes_read_uint(&length, WEIR_VARINT, &body_bytes))
        return seen < MQTT_MAX_VARINT_BYTES ? 0 : refuse_fault(ctx, MALFORMED("a length of over 4 bytes"));
    size_t length_bytes = seen - length.len;
    if (codec->version == WEIR_MQTT_V5 && length_bytes != weir_number_size(WEIR_VARINT, body_bytes))
        return refuse_fault(ctx, MALFORMED("a length that is not in its shortest form"));
    size_t bytes = 1 + length_bytes + body_bytes;
    if (body_bytes > codec->max_body_bytes || bytes > codec->own.max_packet_bytes)
        return REFUSE(ctx, WEIR_MQTT_PACKET_TOO_LARGE, WEIR_ETOOLONG, "an MQTT packet of over %zu bytes",
                      body_bytes > codec->max_body_bytes ? codec->max_body_bytes
                                                         : codec->own.max_packet_bytes);
    if (input->len < bytes)
        return 0;
    weir_bytes_skip(input, 1 + length_bytes);
    return read_packet(ctx, codec, first_byte, weir_bytes_take(input, body_bytes));
}

static int decode_last(weir_ctx *ctx, weir_bytes *input)
{
    return input->len ? weir_ctx_fail(ctx, WEIR_ETRUNCATED, "an MQTT packet") : 0;
}

static int add_server(weir_ctx *ctx)
{
    struct codec *codec = weir_ctx_state(ctx);
    weir_mqtt_codec_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    codec->max_body_bytes = options.max_packet_bytes ? options.max_packet_bytes : MQTT_DEFAULT_PACKET_BYTES;
    codec->connect_timeout_ms =
        options.connect_timeout_ms ? options.connect_timeout_ms : DEFAULT_CONNECT_TIMEOUT_MS;
    codec->own = codec->peer = terms_of(weir_bytes_of(NULL, 0));
    codec->version = WEIR_MQTT_V311; /* in which a refusal of an unknown version is sent */
    return 0;
}

static int add_client(weir_ctx *ctx)
{
    ((struct codec *)weir_ctx_state(ctx))->is_client = true;
    return add_server(ctx);
}

static int await_handshake(weir_ctx *ctx)
{
    const struct codec *codec = weir_ctx_state(ctx);
    weir_ctx_start_timer(ctx, codec->connect_timeout_ms);
    return 0;
}

static int give_up(weir_ctx *ctx)
{
    weir_channel_abort(weir_ctx_channel(ctx), WEIR_ETIMEDOUT);
    return 0;
}

static void removed(weir_ctx *ctx)
{
    aliases_free(((struct codec *)weir_ctx_state(ctx))->aliases);
}

#define CODEC(add)                                                                                           \
    WEIR_HANDLER(.name = "mqtt-codec", .state_size = sizeof(struct codec), .added = add,                     \
                 .active = await_handshake, .timer = give_up, .removed = removed, .decode = decode,          \
                 .decode_last = decode_last, .write = on_write)

weir_stage weir_mqtt_server_codec(const weir_mqtt_codec_options *options)
{
    static const weir_handler handler = CODEC(add_server);
    return weir_stage_of(&handler, options);
}

weir_stage weir_mqtt_client_codec(const weir_mqtt_codec_options *options)
{
    static const weir_handler handler = CODEC(add_client);
    return weir_stage_of(&handler, options);
}
