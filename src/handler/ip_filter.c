/* ip_filter.c: CIDR rules, as one sorted array that is searched once for each prefix length in use.
 * IPv4 is held in its IPv6-mapped form. */
#include <arpa/inet.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/handler/ip_filter.h>

#include "handler/stock.h"
#include "support/ascii.h"

enum { IPV6_BITS = 128, MAPPED_PREFIX_BITS = 96, MAX_QUOTED_BYTES = 64 };
#define SEPARATORS ", \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Rules are compared as plain bytes. */
struct rule {
    uint8_t ip[16];
    uint8_t bits;
    uint8_t deny;
};

struct weir_ip_filter {
    atomic_size_t references;
    bool allow_others;
    bool length_in_use[IPV6_BITS + 1];
    size_t count;
    struct rule rules[];
};

static int compare_rules(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct rule));
}

static struct rule rule_of(const struct in6_addr *ip, unsigned bits, bool deny)
{
    struct rule rule = {.bits = (uint8_t)bits, .deny = deny};
    memcpy(rule.ip, ip->s6_addr, bits / 8);
    if (bits % 8)
        rule.ip[bits / 8] = ip->s6_addr[bits / 8] & (uint8_t)(0xff00 >> bits % 8);
    return rule;
}

/* Moves `*text` to its next word, and returns that word's length: 0 at the end. */
static size_t next_word(const char **text)
{
    for (*text += strspn(*text, SEPARATORS); **text == '#'; *text += strspn(*text, SEPARATORS))
        *text += strcspn(*text, "\n");
    return strcspn(*text, SEPARATORS "#");
}

static size_t count_words(const char *text)
{
    size_t count = 0;
    for (size_t len; text && (len = next_word(&text)); text += len)
        count++;
    return count;
}

/* Returns what is wrong with the word, or NULL. */
static const char *parse_rule(const char *word, size_t len, bool deny, struct rule *rule)
{
    static const char no_address[] = "is not an IP address or a CIDR range";
    char text[INET6_ADDRSTRLEN + sizeof "/128"] = "";
    if (len >= sizeof text)
        return no_address;
    char *prefix = memcpy(text, word, len);
    strsep(&prefix, "/");

    struct in6_addr ip = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    bool ipv4 = inet_pton(AF_INET, text, ip.s6_addr + 12) == 1;
    if (!ipv4 && inet_pton(AF_INET6, text, &ip) != 1)
        return no_address;
    uint64_t bits = IPV6_BITS;
    if (prefix) {
        bool is_number = strlen(prefix) <= 3 && ascii_parse_decimal(prefix, strlen(prefix), &bits);
        bits += ipv4 ? MAPPED_PREFIX_BITS : 0;
        if (!is_number || bits > IPV6_BITS)
            return ipv4 ? "needs a prefix length from 0 to 32" : "needs a prefix length from 0 to 128";
    }
    *rule = rule_of(&ip, (unsigned)bits, deny);
    return NULL;
}

static int add_rules(weir_ip_filter *filter, const char *text, bool deny, weir_error *error)
{
    if (text && strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    for (size_t len; text && (len = next_word(&text)); text += len) {
        struct rule *rule = &filter->rules[filter->count++];
        const char *fault = parse_rule(text, len, deny, rule);
        if (fault)
            return weir_error_set(error, WEIR_EINVAL, "\"%.*s\" in %s %s",
                                  len < MAX_QUOTED_BYTES ? (int)len : MAX_QUOTED_BYTES, text,
                                  deny ? "deny" : "allow", fault);
        filter->length_in_use[rule->bits] = true;
    }
    return 0;
}

int weir_ip_filter_new(const weir_ip_filter_options *given, weir_ip_filter **out, weir_error *error)
{
    weir_ip_filter_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_IP_FILTER");
    size_t count = count_words(options.allow) + count_words(options.deny);
    weir_ip_filter *filter = weir_calloc(1, sizeof *filter + count * sizeof(struct rule));
    if (!filter)
        return weir_error_set(error, WEIR_ENOMEM, "make an IP filter");
    int err = add_rules(filter, options.allow, false, error);
    if (!err)
        err = add_rules(filter, options.deny, true, error);
    if (err) {
        weir_free(filter);
        return err;
    }
    qsort(filter->rules, filter->count, sizeof(struct rule), compare_rules);
    filter->allow_others = !options.allow;
    atomic_init(&filter->references, 1);
    *out = filter;
    return 0;
}

void weir_ip_filter_free(weir_ip_filter *filter)
{
    if (filter && atomic_fetch_sub(&filter->references, 1) == 1)
        weir_free(filter);
}

static bool has_rule(const weir_ip_filter *filter, struct rule rule)
{
    return bsearch(&rule, filter->rules, filter->count, sizeof rule, compare_rules);
}

bool weir_ip_filter_allows(const weir_ip_filter *filter, const weir_address *address)
{
    struct in6_addr ip;
    if (!stock_ipv6_of(address, &ip))
        return filter->allow_others;
    /* A rule such as ::/0 is about IPv6 alone. */
    int shortest = IN6_IS_ADDR_V4MAPPED(&ip) ? MAPPED_PREFIX_BITS : 0;
    for (int bits = IPV6_BITS; bits >= shortest; bits--) {
        if (!filter->length_in_use[bits])
            continue;
        if (has_rule(filter, rule_of(&ip, (unsigned)bits, true)))
            return false;
        if (has_rule(filter, rule_of(&ip, (unsigned)bits, false)))
            return true;
    }
    return filter->allow_others;
}

static int added(weir_ctx *ctx)
{
    weir_ip_filter *filter = weir_ctx_arg(ctx);
    if (!filter)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the filter is NULL");
    atomic_fetch_add(&filter->references, 1);
    return 0;
}

static int active(weir_ctx *ctx)
{
    weir_address peer = {0};
    int err = weir_channel_peer_address(weir_ctx_channel(ctx), &peer);
    if (err && err != WEIR_ENOTSUP)
        return stock_refuse(ctx, err);
    if (weir_ip_filter_allows(weir_ctx_arg(ctx), &peer))
        return 0;
    weir_log(WEIR_LOG_INFO, "an IP filter turned %s away", weir_address_text(&peer).text);
    return stock_refuse(ctx, -EACCES);
}

static void removed(weir_ctx *ctx)
{
    weir_ip_filter_free(weir_ctx_arg(ctx));
}

weir_stage weir_ip_guard(weir_ip_filter *filter)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "ip-guard", .added = added, .active = active, .removed = removed);
    return weir_stage_of(&handler, filter);
}
