/* proxy_sender.c: writes the PROXY header that proxy_protocol.c reads. */
#include "handler/proxy_header.h"
#include "handler/stock.h"

#include <arpa/inet.h>
#include <weir/buffer/buf.h>
#include <weir/channel/pipeline.h>
#include <weir/handler/proxy_protocol.h>

/* A header has one family for both addresses, so IPv4 is mapped if the other is not IPv4 too. */
struct ends {
    unsigned family;
    struct in6_addr ips[2];
    const weir_address *addresses[2];
};

static struct ends ends_of(const weir_proxy_sender_options *options)
{
    struct ends ends = {V2_UNSPECIFIED, .addresses = {options->peer, options->local}};
    if (!options->peer || !options->local)
        return ends;
    if (stock_ipv6_of(options->peer, &ends.ips[0]) && stock_ipv6_of(options->local, &ends.ips[1]))
        ends.family =
            IN6_IS_ADDR_V4MAPPED(&ends.ips[0]) && IN6_IS_ADDR_V4MAPPED(&ends.ips[1]) ? V2_IPV4 : V2_IPV6;
    else if (options->peer->as.any.sa_family == AF_UNIX && options->local->as.any.sa_family == AF_UNIX)
        ends.family = V2_UNIX;
    return ends;
}

static weir_bytes host_of(const struct ends *ends, size_t which)
{
    const weir_address *address = ends->addresses[which];
    const size_t path_offset = offsetof(struct sockaddr_un, sun_path);
    if (ends->family == V2_UNIX)
        return weir_bytes_of(address->as.local.sun_path,
                             address->len > path_offset ? address->len - path_offset : 0);
    return ends->family == V2_IPV4 ? weir_bytes_of(ends->ips[which].s6_addr + 12, 4)
                                   : weir_bytes_of(&ends->ips[which], 16);
}

static int append_v1(weir_buf *header, const struct ends *ends)
{
    if (ends->family != V2_IPV4 && ends->family != V2_IPV6)
        return weir_buf_append_text(header, V1_SIGNATURE "UNKNOWN\r\n");
    char hosts[2][INET6_ADDRSTRLEN];
    for (size_t i = 0; i < 2; i++)
        inet_ntop(ends->family == V2_IPV4 ? AF_INET : AF_INET6, host_of(ends, i).data, hosts[i],
                  sizeof hosts[i]);
    return weir_buf_printf(header, V1_SIGNATURE "TCP%d %s %s %u %u\r\n", ends->family == V2_IPV4 ? 4 : 6,
                           hosts[0], hosts[1], weir_address_port(ends->addresses[0]),
                           weir_address_port(ends->addresses[1]));
}

static int append_v2_addresses(weir_buf *header, const struct ends *ends)
{
    static const uint8_t padding[V2_UNIX_PATH_BYTES];
    int err = 0;
    for (size_t i = 0; i < 2 && !err; i++) {
        weir_bytes host = host_of(ends, i);
        err = weir_buf_append(header, host.data, host.len);
        if (!err && ends->family == V2_UNIX)
            err = weir_buf_append(header, padding, sizeof padding - host.len);
    }
    for (size_t i = 0; i < 2 && !err && ends->family != V2_UNIX; i++)
        err = weir_buf_write_uint(header, WEIR_BE16, weir_address_port(ends->addresses[i]));
    return err;
}

static int append_tlv(weir_buf *header, uint8_t type, weir_bytes value)
{
    uint8_t front[3] = {type, (uint8_t)(value.len >> 8), (uint8_t)value.len};
    int err = weir_buf_append(header, front, sizeof front);
    return err ? err : weir_buf_append(header, value.data, value.len);
}

static int append_v2(weir_buf *header, const struct ends *ends, const weir_proxy_sender_options *options)
{
    uint8_t fixed[V2_FIXED_BYTES] = V2_SIGNATURE;
    fixed[12] = ends->family ? V2_PROXY : V2_LOCAL;
    fixed[13] = (uint8_t)(ends->family ? ends->family << 4 | V2_STREAM : 0);
    header->max_bytes = V2_FIXED_BYTES + UINT16_MAX;
    int err = weir_buf_append(header, fixed, sizeof fixed);
    if (!err && ends->family)
        err = append_v2_addresses(header, ends);
    for (size_t i = 0; i < options->tlv_count && !err; i++)
        err = append_tlv(header, options->tlvs[i].type, options->tlvs[i].value);
    if (!err && options->checksum)
        err = append_tlv(header, TLV_CHECKSUM, weir_bytes_of((uint8_t[CHECKSUM_BYTES]){0}, CHECKSUM_BYTES));
    if (!err)
        err = weir_buf_set_uint(header, V2_FIXED_BYTES - 2, WEIR_BE16, header->bytes.len - V2_FIXED_BYTES);
    if (err || !options->checksum)
        return err;
    size_t offset = header->bytes.len - CHECKSUM_BYTES;
    return weir_buf_set_uint(header, offset, WEIR_BE32, proxy_header_checksum(&header->bytes, offset));
}

/* It writes at once, so that nothing which a later stage writes can come first. */
static int added(weir_ctx *ctx)
{
    weir_proxy_sender_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    if (options.version_1 && (options.tlv_count || options.checksum))
        return weir_ctx_fail(ctx, WEIR_EINVAL,
                             "version 1 of the PROXY header has no extra fields, and no checksum");
    const struct ends ends = ends_of(&options);
    weir_buf header = weir_buf_in(weir_ctx_pool(ctx));
    err = options.version_1 ? append_v1(&header, &ends) : append_v2(&header, &ends, &options);
    if (!err)
        err = weir_ctx_write(ctx, weir_msg_of_bytes(&header.bytes));
    weir_buf_release(&header);
    return err ? weir_ctx_fail(ctx, err, "write a PROXY header") : 0;
}

weir_stage weir_proxy_sender(const weir_proxy_sender_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "proxy_sender", .added = added, .active = weir_pipeline_remove);
    return weir_stage_of(&handler, options);
}
