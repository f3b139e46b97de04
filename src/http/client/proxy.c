/* proxy.c: reads proxies and their exceptions, from options or the environment, in the forms that curl and Go
 * share. */
#include "http/client/proxy.h"
#include "http/message/text.h"
#include "support/ascii.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/base/memory.h>
#include <weir/http/url.h>

static const char SPACE[] = " \t\r\n", SEPARATORS[] = ", \t\r\n";

/* A proxy's URL */

static int decode_credential(const weir_bytes *text, char *to)
{
    weir_buf decoded = {.max_bytes = HTTP_PROXY_MAX_CREDENTIAL};
    int err = text->len ? weir_http_percent_decode(text, &decoded) : 0;
    if (!err && text->len)
        memcpy(to, decoded.bytes.data, decoded.bytes.len);
    weir_buf_release(&decoded);
    return err;
}

/* Takes "user:password@" from the front, if it is there. A password may hold an "@" of its own. */
static int take_credentials(weir_bytes *authority, struct http_proxy *proxy)
{
    const uint8_t *at = authority->len ? memrchr(authority->data, '@', authority->len) : NULL;
    if (!at)
        return 0;
    weir_bytes password = weir_bytes_take(authority, (size_t)(at - authority->data));
    weir_bytes username = weir_bytes_take(&password, weir_bytes_find_byte(&password, 0, ':'));
    weir_bytes_skip(authority, 1);
    weir_bytes_skip(&password, 1);
    int err = decode_credential(&username, proxy->username);
    return err ? err : decode_credential(&password, proxy->password);
}

static int parse_proxy(const char *text, const char *source, struct http_proxy *proxy, weir_error *error)
{
    weir_bytes rest = weir_bytes_of_text(text + strspn(text, SPACE)), scheme = weir_bytes_of_text("http");
    while (rest.len && strchr(SPACE, rest.data[rest.len - 1]))
        rest.len--;
    if (!rest.len)
        return 0;
    size_t scheme_len = weir_bytes_find(&rest, 0, "://", 3);
    if (scheme_len != WEIR_NOT_FOUND) {
        scheme = weir_bytes_take(&rest, scheme_len);
        weir_bytes_skip(&rest, 3);
    }
    bool is_socks = weir_http_text_is(&scheme, "socks5") || weir_http_text_is(&scheme, "socks5h");
    if (!is_socks && !weir_http_text_is(&scheme, "http"))
        return weir_error_set(error, WEIR_EINVAL, "%s: only http:// and socks5:// proxies are known", source);
    int err = take_credentials(&rest, proxy);
    if (err == WEIR_ENOMEM)
        return weir_error_set(error, err, "%s", source);
    if (err || (*proxy->password && !*proxy->username) || (!is_socks && strchr(proxy->username, ':')))
        return weir_error_set(error, WEIR_EINVAL,
                              "%s: the user name or password is badly encoded, missing or over %d bytes",
                              source, HTTP_PROXY_MAX_CREDENTIAL);

    weir_bytes authority = weir_bytes_take(&rest, weir_bytes_find_byte(&rest, 0, '/')), host, port;
    uint64_t number = is_socks ? 1080 : 80;
    weir_endpoint endpoint;
    bool is_good = http_split_authority(&authority, &host, &port) && host.len && host.len <= 253 &&
                   (!port.len || ascii_parse_decimal(port.data, port.len, &number)) && number &&
                   number <= UINT16_MAX;
    if (is_good)
        snprintf(proxy->address, sizeof proxy->address, "%.*s:%u", (int)host.len, (const char *)host.data,
                 (unsigned)number);
    if (!is_good || weir_endpoint_parse(proxy->address, &endpoint, NULL))
        return weir_error_set(error, WEIR_EINVAL, "%s: the proxy has a bad host or port", source);
    proxy->kind = is_socks ? PROXY_SOCKS5 : PROXY_HTTP;
    return 0;
}

/* The first of these variables that is set and not empty, or NULL. */
static const char *first_set(const char *const *names)
{
    /* Under CGI, HTTP_PROXY holds whatever the caller sent in a Proxy field. */
    bool is_cgi = getenv("REQUEST_METHOD");
    for (; *names; names++) {
        const char *value = getenv(*names);
        if (value && *value && !(is_cgi && strcmp(*names, "HTTP_PROXY") == 0))
            return *names;
    }
    return NULL;
}

static int read_proxy(const weir_http_client_options *options, const char *lower, const char *upper,
                      struct http_proxy *proxy, weir_error *error)
{
    if (options->proxy)
        return parse_proxy(options->proxy, "the option `proxy`", proxy, error);
    const char *const names[] = {lower, upper, "all_proxy", "ALL_PROXY", NULL};
    const char *name = options->proxy_from_environment ? first_set(names) : NULL;
    const char *text = name ? getenv(name) : NULL;
    return text ? parse_proxy(text, name, proxy, error) : 0;
}

int http_proxies_init(struct http_proxies *proxies, const weir_http_client_options *options,
                      weir_error *error)
{
    static const char *const names[] = {"no_proxy", "NO_PROXY", NULL};
    const char *name = options->proxy_from_environment && !options->no_proxy ? first_set(names) : NULL;
    const char *exceptions = name ? getenv(name) : options->no_proxy;
    *proxies = (struct http_proxies){0};
    int err = read_proxy(options, "http_proxy", "HTTP_PROXY", &proxies->clear, error);
    if (!err)
        err = read_proxy(options, "https_proxy", "HTTPS_PROXY", &proxies->secure, error);
    if (!err && exceptions && !(proxies->exceptions = weir_strdup(exceptions)))
        err = weir_error_set(error, WEIR_ENOMEM, "make an HTTP client");
    if (err)
        http_proxies_destroy(proxies);
    return err;
}

void http_proxies_destroy(struct http_proxies *proxies)
{
    weir_free(proxies->exceptions);
    explicit_bzero(proxies, sizeof *proxies);
}

/* Exceptions */

struct ip {
    uint8_t bytes[16];
    unsigned bits; /* 32 or 128; 0 if the text was no address. */
};

static struct ip ip_of(const char *text)
{
    struct ip ip = {0};
    ip.bits = inet_pton(AF_INET, text, ip.bytes) == 1    ? 32
              : inet_pton(AF_INET6, text, ip.bytes) == 1 ? 128
                                                         : 0;
    return ip;
}

static bool share_prefix(const struct ip *a, const struct ip *b, uint64_t bits)
{
    if (!a->bits || a->bits != b->bits || bits > a->bits || memcmp(a->bytes, b->bytes, bits / 8) != 0)
        return false;
    return bits % 8 == 0 || (a->bytes[bits / 8] ^ b->bytes[bits / 8]) >> (8 - bits % 8) == 0;
}

/* "example.com", ".example.com" and "*.example.com" each cover that domain and all below it. */
static bool is_in_domain(const char *host, const char *domain)
{
    domain += strspn(domain, "*.");
    size_t host_len = strlen(host), len = strlen(domain);
    host_len -= host_len && host[host_len - 1] == '.';
    len -= len && domain[len - 1] == '.';
    return len && len <= host_len && memcmp(host + host_len - len, domain, len) == 0 &&
           (len == host_len || host[host_len - len - 1] == '.');
}

/* Cuts `text` at `mark`, and reads the number that follows. */
static bool cut_number(char *mark, uint64_t *number)
{
    *mark = '\0';
    return ascii_parse_decimal(mark + 1, strlen(mark + 1), number);
}

static bool covers(char *entry, const char *host, uint16_t port)
{
    uint64_t entry_port = port, bits = UINT64_MAX;
    char *slash = strchr(entry, '/');
    if (slash && !cut_number(slash, &bits))
        return false;
    /* The colons of a bare IPv6 address begin no port. */
    char *colon = strrchr(entry, ':');
    bool has_port = colon && (colon == strchr(entry, ':') || colon[-1] == ']');
    if (has_port && (!cut_number(colon, &entry_port) || entry_port != port))
        return false;
    if (*entry == '[') {
        entry++;
        entry[strcspn(entry, "]")] = '\0';
    }
    struct ip network = ip_of(entry), address = ip_of(host);
    if (strcmp(entry, "*") == 0)
        return true;
    if (network.bits || address.bits)
        return share_prefix(&network, &address, slash ? bits : network.bits);
    return !slash && is_in_domain(host, entry);
}

static bool is_excepted(const char *list, const char *host, uint16_t port)
{
    for (size_t len; *(list += strspn(list, SEPARATORS)); list += len) {
        char entry[264];
        len = strcspn(list, SEPARATORS);
        if (len >= sizeof entry)
            continue; /* No host is that long. */
        for (size_t i = 0; i < len; i++)
            entry[i] = (char)ascii_lower((uint8_t)list[i]);
        entry[len] = '\0';
        if (covers(entry, host, port))
            return true;
    }
    return false;
}

const struct http_proxy *http_proxies_choose(const struct http_proxies *proxies, bool secure,
                                             const char *host, uint16_t port)
{
    const struct http_proxy *proxy = secure ? &proxies->secure : &proxies->clear;
    if (proxy->kind == PROXY_NONE || (proxies->exceptions && is_excepted(proxies->exceptions, host, port)))
        return NULL;
    return proxy;
}
