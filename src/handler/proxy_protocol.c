/* proxy_protocol.c: decodes the header of HAProxy's PROXY protocol. Sections are those of its specification.
 * It is strict, as that demands: guessing would let a client pass for another. */
#include "handler/proxy_header.h"
#include "support/ascii.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <weir/base/memory.h>
#include <weir/channel/attribute.h>
#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/channel/pipeline.h>
#include <weir/handler/proxy_protocol.h>

enum { DEFAULT_TIMEOUT_MS = 10000 };

struct header {
    size_t len; /* 0 while it is incomplete */
    weir_address peer, local;
    weir_bytes tlvs;
};

struct decoder {
    uint64_t timeout_ms;
    bool saw_input;
};

struct kept_tlvs {
    size_t len;
    uint8_t data[];
};

WEIR_DEFINE_ATTRIBUTE(proxy_tlvs, struct kept_tlvs, weir_free);

static weir_address ip_address(int family, const void *host, uint64_t port)
{
    weir_address address = {.as.any.sa_family = (sa_family_t)family};
    if (family == AF_INET) {
        address.len = sizeof address.as.ipv4;
        memcpy(&address.as.ipv4.sin_addr, host, sizeof(struct in_addr));
    } else {
        address.len = sizeof address.as.ipv6;
        memcpy(&address.as.ipv6.sin6_addr, host, sizeof(struct in6_addr));
    }
    weir_address_set_port(&address, (uint16_t)port);
    return address;
}

static weir_address unix_address(const uint8_t *path)
{
    weir_address address = {.as.local.sun_family = AF_UNIX};
    size_t len = V2_UNIX_PATH_BYTES;
    if (path[0])
        len = strnlen((const char *)path, len);
    while (len && !path[len - 1]) /* an abstract name is padded with zeros */
        len--;
    memcpy(address.as.local.sun_path, path, len);
    bool has_terminator = path[0] && len < V2_UNIX_PATH_BYTES;
    address.len = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + len + has_terminator);
    return address;
}

static bool parse_v1_address(int family, const char *host, const char *port, weir_address *address)
{
    struct in6_addr bytes;
    size_t digits = strlen(port);
    uint64_t number;
    if (inet_pton(family, host, &bytes) != 1 || !ascii_parse_decimal(port, digits, &number) ||
        number > UINT16_MAX || (digits > 1 && port[0] == '0'))
        return false;
    *address = ip_address(family, &bytes, number);
    return true;
}

/* Section 2.1. The parsers return what is wrong, or NULL. */
static const char *parse_v1(weir_bytes input, struct header *header)
{
    input = weir_bytes_take(&input, V1_MAX_BYTES);
    size_t newline = weir_bytes_find_byte(&input, 0, '\n');
    if (newline == WEIR_NOT_FOUND)
        return input.len == V1_MAX_BYTES ? "the line is over 107 bytes" : NULL;
    if (input.data[newline - 1] != '\r' || memchr(input.data, '\0', newline))
        return "the line is not text that ends in CRLF";
    header->len = newline + 1;

    char line[V1_MAX_BYTES] = {0};
    memcpy(line, input.data, newline - 1);
    char *rest = line + strlen(V1_SIGNATURE), *protocol = strsep(&rest, " "), *fields[4];
    if (strcmp(protocol, "UNKNOWN") == 0)
        return NULL;
    if (strcmp(protocol, "TCP4") != 0 && strcmp(protocol, "TCP6") != 0)
        return "the protocol is not TCP4, TCP6 or UNKNOWN";
    for (size_t i = 0; i < 4; i++)
        fields[i] = strsep(&rest, " ");
    if (!fields[3] || rest)
        return "the line does not have two addresses and two ports";
    int family = protocol[3] == '4' ? AF_INET : AF_INET6;
    if (!parse_v1_address(family, fields[0], fields[2], &header->peer))
        return "the source's address or port is malformed";
    if (!parse_v1_address(family, fields[1], fields[3], &header->local))
        return "the destination's address or port is malformed";
    return NULL;
}

static bool take_tlv(weir_bytes *tlvs, uint8_t *type, weir_bytes *value)
{
    weir_reader reader = weir_reader_of(tlvs);
    *type = (uint8_t)weir_reader_uint(&reader, WEIR_BYTE);
    *value = weir_reader_bytes(&reader, weir_reader_uint(&reader, WEIR_BE16));
    return weir_reader_finish(&reader, tlvs) == 0;
}

static const char *parse_v2_body(weir_bytes body, unsigned family, struct header *header)
{
    size_t host_len = family == V2_IPV4 ? 4 : family == V2_IPV6 ? 16 : V2_UNIX_PATH_BYTES;
    size_t addresses_len = 2 * host_len + (family == V2_UNIX ? 0 : 4);
    if (body.len < addresses_len)
        return "the header is too short for its addresses";
    const uint8_t *source = body.data, *destination = source + host_len, *ports = destination + host_len;
    if (family == V2_UNIX) {
        header->peer = unix_address(source);
        header->local = unix_address(destination);
    } else {
        int ip_family = family == V2_IPV4 ? AF_INET : AF_INET6;
        header->peer = ip_address(ip_family, source, weir_number_load(ports, WEIR_BE16));
        header->local = ip_address(ip_family, destination, weir_number_load(ports + 2, WEIR_BE16));
    }
    weir_bytes_skip(&body, addresses_len);
    header->tlvs = body;
    return NULL;
}

static const char *check_tlvs(weir_bytes whole, weir_bytes tlvs)
{
    bool has_checksum = false;
    while (tlvs.len) {
        uint8_t type;
        weir_bytes value;
        if (!take_tlv(&tlvs, &type, &value))
            return "an extra field runs past the header's end";
        /* Only the first counts, or a header full of them would cost the square of its length. */
        if (type != TLV_CHECKSUM || has_checksum)
            continue;
        has_checksum = true;
        if (value.len != CHECKSUM_BYTES ||
            weir_number_load(value.data, WEIR_BE32) !=
                proxy_header_checksum(&whole, (size_t)(value.data - whole.data)))
            return "the checksum is wrong";
    }
    return NULL;
}

/* Section 2.2. */
static const char *parse_v2(weir_bytes input, struct header *header)
{
    if (input.len < V2_FIXED_BYTES)
        return NULL;
    unsigned command = input.data[12], family = input.data[13] >> 4, transport = input.data[13] & 15;
    if (command != V2_LOCAL && command != V2_PROXY)
        return "the version or the command is unknown";
    if (command == V2_PROXY && (family > V2_UNIX || transport > V2_DATAGRAM))
        return "the family or the transport is unknown";
    weir_bytes body;
    if (weir_bytes_slice(&input, V2_FIXED_BYTES, weir_number_load(input.data + 14, WEIR_BE16), &body))
        return NULL;
    header->len = V2_FIXED_BYTES + body.len;
    bool has_addresses = command == V2_PROXY && family != V2_UNSPECIFIED && transport != 0;
    const char *fault = has_addresses ? parse_v2_body(body, family, header) : NULL;
    return fault ? fault : check_tlvs(weir_bytes_take(&input, header->len), header->tlvs);
}

static bool may_begin_with(const weir_bytes *input, const char *signature, size_t len)
{
    return weir_bytes_starts_with(input, signature, input->len < len ? input->len : len);
}

static int fail(weir_ctx *ctx, int code, const char *fault)
{
    weir_error error;
    weir_error_set(&error, code, "PROXY header: %s", fault);
    weir_ctx_fire_error(ctx, &error);
    weir_channel_abort(weir_ctx_channel(ctx), code);
    return 0;
}

static int record(weir_channel *channel, const struct header *header)
{
    int err = header->peer.len ? weir_channel_set_addresses(channel, &header->local, &header->peer) : 0;
    if (err || header->tlvs.len == 0)
        return err;
    struct kept_tlvs *kept = weir_malloc(sizeof *kept + header->tlvs.len);
    if (!kept)
        return WEIR_ENOMEM;
    kept->len = header->tlvs.len;
    memcpy(kept->data, header->tlvs.data, kept->len);
    err = proxy_tlvs_set(channel, kept);
    if (err)
        weir_free(kept);
    return err;
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    struct header header = {0};
    const char *fault = "the connection does not begin with one";
    decoder->saw_input = true;
    if (may_begin_with(input, V1_SIGNATURE, sizeof V1_SIGNATURE - 1))
        fault = parse_v1(*input, &header);
    else if (may_begin_with(input, V2_SIGNATURE, sizeof V2_SIGNATURE - 1))
        fault = parse_v2(*input, &header);
    if (fault)
        return fail(ctx, WEIR_EPROTO, fault);
    if (header.len == 0)
        return 0;
    int err = record(weir_ctx_channel(ctx), &header);
    if (err)
        return fail(ctx, err, "keeping it");
    weir_bytes_skip(input, header.len);
    weir_ctx_fire_active(ctx);
    weir_pipeline_remove(ctx);
    return 0;
}

static int added(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    weir_proxy_protocol_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    decoder->timeout_ms = options.timeout_ms ? options.timeout_ms : DEFAULT_TIMEOUT_MS;
    return 0;
}

static int active(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    weir_ctx_start_timer(ctx, decoder->timeout_ms);
    return WEIR_PENDING;
}

static int timed_out(weir_ctx *ctx)
{
    return fail(ctx, WEIR_ETIMEDOUT, "waiting for it");
}

/* A peer that only connects and leaves is a health check, and no news. */
static int input_end(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    return decoder->saw_input ? fail(ctx, WEIR_ETRUNCATED, "the input ends inside it") : weir_ctx_close(ctx);
}

weir_stage weir_proxy_protocol(const weir_proxy_protocol_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "proxy_protocol", .state_size = sizeof(struct decoder), .added = added,
                     .active = active, .timer = timed_out, .decode = decode, .input_end = input_end);
    return weir_stage_of(&handler, options);
}

int weir_proxy_protocol_tlv(const weir_channel *channel, uint8_t type, weir_bytes *value)
{
    const struct kept_tlvs *kept = proxy_tlvs_get(channel);
    weir_bytes rest = kept ? weir_bytes_of(kept->data, kept->len) : weir_bytes_of(NULL, 0), found;
    for (uint8_t found_type; take_tlv(&rest, &found_type, &found);) {
        if (found_type == type) {
            *value = found;
            return 0;
        }
    }
    return WEIR_ENOENT;
}
