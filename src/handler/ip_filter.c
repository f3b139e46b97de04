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
#include "support/util.h"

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

/* A comment must not swallow the rules on later lines, however an editor has ended those. Apart from CR and
 * LF, the ending is then refused as a word. */
static size_t comment_len(const char *text)
{
    static const char *const endings[] = {"\n", "\r", "\v", "\f", "\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9"};
    size_t len = 0;
    for (; text[len]; len++)
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            if (text[len] == *endings[i] && strncmp(text + len, endings[i], strlen(endings[i])) == 0)
                return len;
    return len;
}

/* Moves `*text` to its next word, and returns that word's length: 0 at the end. */
static size_t next_word(const char **text)
{
    for (*text += strspn(*text, SEPARATORS); **text == '#'; *text += strspn(*text, SEPARATORS))
        *text += comment_len(*text);
    return strcspn(*text, SEPARATORS "#");
}

static size_t count_words(const char *text)
{
    size_t count = 0;
    for (size_t len; text && (len = next_word(&text)); text += len)
        count++;
    return count;
}

/* A rule as it was written. */
struct entry {
    struct in6_addr ip;
    unsigned bits;
    bool is_ipv4, has_prefix;
};

/* Returns what is wrong with the word, or NULL. */
static const char *parse_entry(const char *word, size_t len, struct entry *entry)
{
    static const char no_address[] = "is not an IP address or a CIDR range";
    char text[INET6_ADDRSTRLEN + sizeof "/128"] = "";
    /* A semicolon separates in some lists and begins a comment in others. */
    if (memchr(word, ';', len) || memchr(word, '"', len))
        return "has a semicolon or a quote (separate rules by commas or spaces, and begin comments with #)";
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
    if (IN6_IS_ADDR_V4MAPPED(&ip) && bits < MAPPED_PREFIX_BITS)
        return "is IPv4 in IPv6's form, whose prefix length is from 96 to 128";
    *entry = (struct entry){ip, (unsigned)bits, ipv4, prefix != NULL};
    return NULL;
}

static unsigned first_bit_of(const struct entry *entry)
{
    return entry->is_ipv4 ? MAPPED_PREFIX_BITS : 0;
}

/* The position of the first bit, from `from` on, that is not `value`; or IPV6_BITS. */
static unsigned end_of_run(const struct entry *entry, unsigned from, unsigned value)
{
    while (from < IPV6_BITS && (entry->ip.s6_addr[from / 8] >> (7 - from % 8) & 1u) == value)
        from++;
    return from;
}

static bool is_bare_zero(const struct entry *entry)
{
    return !entry->has_prefix && end_of_run(entry, first_bit_of(entry), 0) == IPV6_BITS;
}

/* Whether the two read as a network and its netmask, or its wildcard mask as routers write that. Taken as two
 * hosts, they would cover less than was meant; but they may be two hosts, so the range must not be guessed.
 */
static bool is_mask_of(const struct entry *network, const struct entry *mask)
{
    if (network->has_prefix || mask->has_prefix || network->is_ipv4 != mask->is_ipv4)
        return false;
    unsigned first = first_bit_of(mask);
    for (unsigned lead = mask->is_ipv4 ? 0 : 1; lead <= 1; lead++) {
        unsigned bits = end_of_run(mask, first, lead);
        if (bits == IPV6_BITS || end_of_run(mask, bits, !lead) != IPV6_BITS)
            continue;
        /* No peer's address begins with 0 or 255. One such as 192.0.0.0 is a mask only if it fits. */
        if (bits >= first + 8 || end_of_run(network, bits, 0) == IPV6_BITS)
            return true;
    }
    return false;
}

static size_t line_number(const char *list, const char *word)
{
    size_t number = 1;
    for (; list < word; list++)
        number += *list == '\n' || (*list == '\r' && list[1] != '\n');
    return number;
}

static int refuse(const char *list, const char *word, size_t len, bool deny, const char *fault,
                  weir_error *error)
{
    return weir_error_set(error, WEIR_EINVAL, "\"%.*s\" in line %zu of %s %s",
                          (int)MIN(len, MAX_QUOTED_BYTES), word, line_number(list, word),
                          deny ? "deny" : "allow", fault);
}

static int add_rules(weir_ip_filter *filter, const char *list, bool deny, weir_error *error)
{
    const char *text = list, *last_word = NULL;
    struct entry entry, last = {0};
    bool has_only_zeros = true;
    if (text && strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    for (size_t len; text && (len = next_word(&text)); text += len) {
        const char *fault = parse_entry(text, len, &entry);
        if (fault)
            return refuse(list, text, len, deny, fault, error);
        if (last_word && is_mask_of(&last, &entry))
            return refuse(
                list, last_word, (size_t)(text + len - last_word), deny,
                "looks like a network and its mask (write ADDRESS/BITS, for a range or for each host)",
                error);
        filter->rules[filter->count++] = rule_of(&entry.ip, entry.bits, deny);
        filter->length_in_use[entry.bits] = true;
        has_only_zeros &= is_bare_zero(&entry);
        last = entry;
        last_word = text;
    }
    /* To bind, 0.0.0.0 means every address. Among other rules it is more likely an entry of a block list. */
    if (last_word && has_only_zeros)
        return refuse(list, last_word, strcspn(last_word, SEPARATORS "#"), deny,
                      "matches no peer (for all of them write 0.0.0.0/0 and ::/0)", error);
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
    weir_log_limited(WEIR_LOG_INFO, "an IP filter turned %s away", weir_address_text(&peer).text);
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
