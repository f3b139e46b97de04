/* name_server.c: just enough of RFC 1035 to answer A and AAAA queries. */
#include "name_server.h"

#include <arpa/inet.h>
#include <arpa/nameser.h>
#include <stdio.h>
#include <string.h>

enum { MAX_REPLY = 4096, POINTER = 0xc000, IS_REPLY = 0x8180, TRUNCATED = 0x0200 };

static uint8_t *put_record(uint8_t *to, size_t name_at, int type, uint32_t ttl, const void *data, size_t len)
{
    NS_PUT16(POINTER | name_at, to);
    NS_PUT16(type, to);
    NS_PUT16(ns_c_in, to);
    NS_PUT32(ttl, to);
    NS_PUT16(len, to);
    return mempcpy(to, data, len);
}

static bool has_label(const uint8_t *message, const char *label)
{
    return label && strstr((const char *)message + NS_HFIXEDSZ, label);
}

static void note_name(struct name_server *server, const uint8_t *message)
{
    char *end = strchr(server->asked, 0);
    if (end + NS_MAXCDNAME + 2 > server->asked + sizeof server->asked)
        return;
    for (const uint8_t *label = message + NS_HFIXEDSZ; *label; label += *label + 1)
        end += sprintf(end, "%.*s%c", *label, label + 1, label[*label + 1] ? '.' : ' ');
}

/* Turns the query in `message` into its reply, and returns the length of that, or 0 for silence. */
static size_t reply(struct name_server *server, uint8_t *message, size_t most)
{
    static const char alias[] = "\5alias\4test";
    uint8_t *name_end = message + NS_HFIXEDSZ + strlen((char *)message + NS_HFIXEDSZ) + 1;
    int type = (int)weir_number_load(name_end, WEIR_BE16), flags = IS_REPLY;
    struct zone *zone = type == ns_t_a ? &server->ipv4 : &server->ipv6;
    zone->queries++;
    if (type == ns_t_a)
        note_name(server, message);
    if (zone->silent)
        return 0;
    bool exists = !server->only_label || has_label(message, server->only_label);
    int count = exists && !has_label(message, zone->lacking_label) ? zone->count : 0;

    uint8_t *question_end = name_end + NS_QFIXEDSZ, *end = question_end;
    size_t name_at = NS_HFIXEDSZ;
    int records = count + server->has_alias;
    if (server->has_alias) {
        end = put_record(end, name_at, ns_t_cname, server->alias_ttl, alias, sizeof alias);
        name_at = (size_t)(end - message) - sizeof alias;
    }
    for (int i = 1; i <= count; i++) {
        const uint8_t ipv4[4] = {127, 0, 0, (uint8_t)i}, ipv6[16] = {[15] = (uint8_t)i};
        end =
            put_record(end, name_at, type, zone->ttl, type == ns_t_a ? ipv4 : ipv6, type == ns_t_a ? 4 : 16);
    }
    if ((size_t)(end - message) > most) {
        flags |= TRUNCATED;
        records = 0;
        end = question_end;
    }
    weir_number_store(message + 2, WEIR_BE16, (uint64_t)(flags | (exists ? zone->rcode : ns_r_nxdomain)));
    weir_number_store(message + 6, WEIR_BE16, (uint64_t)records);
    weir_number_store(message + 8, WEIR_BE32, 0);
    return (size_t)(end - message);
}

static void take_datagram(void *arg, int fd, unsigned ready)
{
    struct name_server *server = arg;
    uint8_t message[MAX_REPLY];
    weir_address from = {.len = sizeof from.as};
    if (!ready || recvfrom(fd, message, NS_PACKETSZ, MSG_DONTWAIT, &from.as.any, &from.len) < 0)
        return;
    int ipv4_queries = server->ipv4.queries;
    size_t len = reply(server, message, NS_PACKETSZ);
    if (server->ipv4.queries > ipv4_queries && has_label(message, server->held_label)) {
        if (!server->held.len) {
            memcpy(server->held.message, message, len);
            server->held.len = len;
            server->held.to = from;
        }
    } else if (len) {
        sendto(fd, message, len, 0, &from.as.any, from.len);
    }
}

void name_server_release(struct name_server *server)
{
    sendto(server->fd, server->held.message, server->held.len, 0, &server->held.to.as.any,
           server->held.to.len);
}

static int take_frame(weir_ctx *ctx, weir_msg frame)
{
    uint8_t message[MAX_REPLY];
    memcpy(message, weir_msg_bytes(frame)->data, weir_msg_size(frame));
    return weir_ctx_write_data(ctx, message, reply(weir_ctx_arg(ctx), message, sizeof message));
}

static int add_framing(weir_channel *channel, void *server)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "name_server", .read = take_frame);
    return weir_pipeline_add(
        channel, weir_length_decoder(&WEIR_LENGTH_DECODER(.field_bytes = 2, .strip_bytes = 2)),
        weir_length_prepender(&WEIR_LENGTH_PREPENDER(.field_bytes = 2)), weir_stage_of(&handler, server));
}

void name_server_start(struct name_server *server)
{
    const weir_address *address;
    *server = (struct name_server){.fd = socket(AF_INET, SOCK_DGRAM, 0)};
    do { /* a port that is free for TCP may be taken for UDP */
        weir_server_free(server->tcp);
        assert_int_equal(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = add_framing,
                                                        .arg = server, .workers = group),
                                           &server->tcp, NULL),
                         0);
        address = weir_server_address(server->tcp);
    } while (bind(server->fd, &address->as.any, address->len));
    server->port = weir_address_port(address);
    assert_int_equal(weir_watcher_new(loop, server->fd, take_datagram, server, &server->watcher), 0);
    assert_int_equal(weir_watcher_set(server->watcher, WEIR_READABLE), 0);
}

void name_server_stop(struct name_server *server)
{
    weir_watcher_free(server->watcher);
    weir_server_free(server->tcp);
    close(server->fd);
}
