/* heads.c: rewrites a head for its next hop (RFC 9110 7.6, RFC 7239).
 *
 * Nothing that a client wrote decides where its request ends for the upstream: the client's codec has refused
 * what was ambiguous, and the upstream's frames the request anew. What is left to do here concerns upstreams
 * that read a well-formed request wrongly. */
#include "http/proxy/heads.h"

#include "http/h1/encode.h"
#include "http/message/stream_field.h"
#include "support/base64.h"

#include <strings.h>

enum { ADDED_FIELDS = 10, ADDED_TEXT_BYTES = 192, WEBSOCKET_KEY_BYTES = 16 };

static const struct http_refusal no_memory = {503, "the proxy is out of memory"},
                                 long_connection = {400, "its Connection names too many fields"},
                                 twin_of_framing = {400, "a field could be taken for one that frames it"},
                                 bad_switch = {502, "its 101 names no protocol, or one that carries HTTP"},
                                 no_tunnels = {501, "this proxy makes no tunnels"};

#define FIELD(name, value) ((weir_http_field){HTTP_LITERAL_TEXT(name), (value)})

static inline void add(struct http_rewrite *rewrite, weir_http_field field)
{
    rewrite->items[rewrite->count++] = field;
}

/* Fills `rewrite` with the fields that are not for one hop alone. Unless it is NULL, `text` gets room for
 * `text_bytes`. */
static inline const struct http_refusal *begin(struct http_rewrite *rewrite, weir_http_fields fields,
                                               size_t text_bytes, uint8_t **text)
{
    size_t most = fields.count + ADDED_FIELDS;
    uint8_t *room = rewrite->usual_text;
    rewrite->items = rewrite->usual_items;
    rewrite->block = NULL;
    if (UNLIKELY(most > COUNT_OF(rewrite->usual_items) || text_bytes > sizeof rewrite->usual_text)) {
        rewrite->block = weir_block_new(NULL, most * sizeof *rewrite->items + text_bytes);
        if (!rewrite->block)
            return &no_memory;
        rewrite->items = (weir_http_field *)(void *)weir_block_data(rewrite->block);
        room = (uint8_t *)(rewrite->items + most);
    }
    if (text)
        *text = room;
    return weir_http_forwardable(fields, rewrite->items, &rewrite->count) ? &long_connection : NULL;
}

/* Requests */

/* Whether a name begins with `lower`, as CGI sees it. */
static bool begins_like(const weir_bytes *name, const char *lower)
{
    size_t i = 0;
    for (; lower[i] && i < name->len; i++)
        if (http_cgi_name_byte(name->data[i]) != (uint8_t)lower[i])
            return false;
    return !lower[i];
}

static inline bool looks_like(const weir_bytes *name, const char *lower)
{
    return name->len == strlen(lower) && begins_like(name, lower);
}

static inline bool tells_of_client(const weir_bytes *name)
{
    return http_name_is(name, "forwarded") ||
           (name->len > strlen("x-forwarded-") && ascii_lower(name->data[0]) == 'x' &&
            begins_like(name, "x-forwarded-"));
}

/* What the client's own fields say. */
struct said {
    size_t chain_bytes; /* In those that are joined into one. */
    bool has_te, has_upgrade, has_proto, has_host;
};

static inline struct said survey(weir_http_fields fields)
{
    struct said said = {0};
    for (const weir_http_field *field = fields.items; field < fields.items + fields.count; field++) {
        if (http_name_is(&field->name, "x-forwarded-for") || http_name_is(&field->name, "forwarded"))
            said.chain_bytes += field->value.len + strlen(", ");
        said.has_te |= field->name.len == 2;
        said.has_upgrade |= http_name_is(&field->name, "upgrade");
    }
    return said;
}

/* Takes the fields called `name` out of the list, and puts their values at `p`, each with a comma after it.
 */
static NOINLINE uint8_t *take_chain(struct http_rewrite *rewrite, const char *name, uint8_t *p)
{
    size_t kept = 0;
    for (size_t i = 0; i < rewrite->count; i++) {
        const weir_http_field *field = &rewrite->items[i];
        if (!weir_http_text_is(&field->name, name))
            rewrite->items[kept++] = *field;
        else if (field->value.len)
            p = HTTP_PUT(http_put_bytes(p, &field->value), ", ");
    }
    rewrite->count = kept;
    return p;
}

static bool writes_x_forwarded(const weir_http_proxy_options *options)
{
    return options->forwarding == WEIR_HTTP_X_FORWARDED || options->forwarding == WEIR_HTTP_FORWARDED_BOTH;
}

/* Of a client's claims about itself, only X-Forwarded-For is safe to keep, since the truth follows it. */
static bool believes(const weir_http_proxy_options *options, const weir_bytes *name, struct said *said)
{
    if (!options->trusts_client)
        return writes_x_forwarded(options) && http_name_is(name, "x-forwarded-for");
    said->has_proto |= http_name_is(name, "x-forwarded-proto");
    said->has_host |= http_name_is(name, "x-forwarded-host");
    return http_name_is(name, "forwarded") || strncasecmp((const char *)name->data, "x-forwarded-", 12) == 0;
}

/* Drops what is meant for this proxy, or may not come from a client. The codec has answered Expect. */
static inline const struct http_refusal *sift(struct http_rewrite *rewrite,
                                              const weir_http_proxy_options *options, struct said *said)
{
    weir_http_field *kept = rewrite->items;
    for (weir_http_field *field = kept, *end = field + rewrite->count; field < end; field++) {
        const weir_bytes *name = &field->name;
        if (http_name_is(name, "host") || http_name_is(name, "content-length") ||
            http_name_is(name, "expect") || http_name_is(name, "proxy-authorization") ||
            (tells_of_client(name) && !believes(options, name, said)))
            continue;
        if (looks_like(name, "content-length") || looks_like(name, "transfer-encoding"))
            return &twin_of_framing;
        if (kept != field)
            *kept = *field;
        kept++;
    }
    rewrite->count = (size_t)(kept - rewrite->items);
    return NULL;
}

static inline weir_bytes scheme_of(const struct http_caller *caller)
{
    return caller->is_secure ? HTTP_LITERAL_TEXT("https") : HTTP_LITERAL_TEXT("http");
}

static inline uint8_t *add_x_forwarded(struct http_rewrite *rewrite, const weir_http_request *request,
                                       const struct http_caller *caller, const struct said *said, uint8_t *p)
{
    weir_bytes chain = weir_bytes_of(caller->host, caller->host_len);
    if (said->chain_bytes) {
        uint8_t *start = p;
        p = http_put_bytes(take_chain(rewrite, "x-forwarded-for", p), &chain);
        chain = http_between(start, p);
    }
    add(rewrite, FIELD("X-Forwarded-For", chain));
    if (!said->has_proto)
        add(rewrite, FIELD("X-Forwarded-Proto", scheme_of(caller)));
    if (!said->has_host && request->authority.len)
        add(rewrite, FIELD("X-Forwarded-Host", request->authority));
    return p;
}

/* An authority holds neither a quote nor a backslash. */
static NOINLINE uint8_t *add_forwarded(struct http_rewrite *rewrite, const weir_http_request *request,
                                       const struct http_caller *caller, uint8_t *p)
{
    uint8_t *start = p;
    weir_bytes scheme = scheme_of(caller);
    p = HTTP_PUT(take_chain(rewrite, "forwarded", p), "for=");
    if (strchr(caller->host, ':'))
        p = HTTP_PUT(http_put(HTTP_PUT(p, "\"["), caller->host, caller->host_len), "]\"");
    else
        p = http_put(p, caller->host, caller->host_len);
    p = http_put_bytes(HTTP_PUT(p, ";proto="), &scheme);
    if (request->authority.len)
        p = HTTP_PUT(http_put_bytes(HTTP_PUT(p, ";host=\""), &request->authority), "\"");
    add(rewrite, FIELD("Forwarded", http_between(start, p)));
    return p;
}

/* After an upgrade to HTTP/2 or TLS, later requests would reach the upstream past every filter. */
static bool carries_http(weir_bytes protocols)
{
    for (weir_bytes item; weir_http_list_next(&protocols, ',', &item);)
        if (begins_like(&item, "h2") || begins_like(&item, "http") || begins_like(&item, "tls"))
            return true;
    return false;
}

/* An offer may be ignored (RFC 9110 7.8). One with a body is, since servers differ on where that ends. */
static NOINLINE bool add_upgrade(struct http_rewrite *rewrite, const weir_http_request *request,
                                 weir_loop *loop, uint8_t *p)
{
    const weir_bytes *protocols = weir_http_find(request->fields, "upgrade");
    bool is_offered =
        request->version >= 20 ||
        (request->version != 10 && weir_http_has_token(request->fields, "connection", "upgrade"));
    if (!is_offered || !request->bodiless || !protocols->len || carries_http(*protocols))
        return false;
    add(rewrite, FIELD("Upgrade", *protocols));
    /* RFC 8441 5: on a stream, a WebSocket's handshake has no key. */
    if (request->version >= 20 && !weir_http_find(request->fields, "sec-websocket-key")) {
        uint64_t key[] = {weir_loop_random(loop), weir_loop_random(loop)};
        uint8_t *end = (uint8_t *)base64_put((char *)p, key, WEBSOCKET_KEY_BYTES);
        add(rewrite, FIELD("Sec-WebSocket-Key", http_between(p, end)));
    }
    return true;
}

/* Many servers leave the body of such a request unread, and would take it for the next request. */
static NOINLINE bool may_be_left_unread(const weir_bytes *method)
{
    static const char *const methods[] = {"GET", "HEAD", "DELETE", "OPTIONS", "TRACE"};
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (weir_http_text_is(method, methods[i]))
            return true;
    return false;
}

static inline weir_bytes via_of(int version)
{
    return version == 10   ? HTTP_LITERAL_TEXT("1.0 weir")
           : version == 20 ? HTTP_LITERAL_TEXT("2.0 weir")
           : version == 30 ? HTTP_LITERAL_TEXT("3.0 weir")
                           : HTTP_LITERAL_TEXT("1.1 weir");
}

const struct http_refusal *http_rewrite_request(struct http_rewrite *rewrite, weir_http_request *request,
                                                const weir_http_proxy_options *options,
                                                const struct http_caller *caller, weir_loop *loop)
{
    struct said said = survey(request->fields);
    uint8_t *text;
    const struct http_refusal *refusal =
        begin(rewrite, request->fields, ADDED_TEXT_BYTES + said.chain_bytes + request->authority.len, &text);
    if (!refusal)
        refusal = sift(rewrite, options, &said);
    if (refusal || http_method_of(&request->method) == HTTP_METHOD_CONNECT)
        return refusal ? refusal : &no_tunnels;

    if (writes_x_forwarded(options))
        text = add_x_forwarded(rewrite, request, caller, &said, text);
    if (options->forwarding == WEIR_HTTP_FORWARDED || options->forwarding == WEIR_HTTP_FORWARDED_BOTH)
        text = add_forwarded(rewrite, request, caller, text);
    add(rewrite, FIELD("Via", via_of(request->version)));

    /* gRPC's servers want to be told that trailers get through. */
    bool takes_trailers = said.has_te && weir_http_has_token(request->fields, "te", "trailers");
    if (takes_trailers)
        add(rewrite, FIELD("TE", HTTP_LITERAL_TEXT("trailers")));
    if (said.has_upgrade && add_upgrade(rewrite, request, loop, text))
        add(rewrite, FIELD("Connection", weir_bytes_of_text(takes_trailers ? "Upgrade, TE" : "Upgrade")));
    else if (!request->bodiless && may_be_left_unread(&request->method))
        add(rewrite, FIELD("Connection", weir_bytes_of_text(takes_trailers ? "close, TE" : "close")));
    else if (takes_trailers)
        add(rewrite, FIELD("Connection", HTTP_LITERAL_TEXT("TE")));
    request->fields = (weir_http_fields){rewrite->items, rewrite->count};
    request->scheme = weir_bytes_of(NULL, 0);
    request->route = NULL;
    return NULL;
}

/* Responses and trailers */

WEIR_INLINE void drop(struct http_rewrite *rewrite, const char *lower)
{
    size_t kept = 0;
    for (size_t i = 0; i < rewrite->count; i++)
        if (!http_name_is(&rewrite->items[i].name, lower))
            rewrite->items[kept++] = rewrite->items[i];
    rewrite->count = kept;
}

/* An upstream that has only been tricked into that status would read the tunnel as further requests. */
static NOINLINE bool keep_upgrade(struct http_rewrite *rewrite, weir_http_fields fields, int client_version)
{
    const weir_bytes *protocol = weir_http_find(fields, "upgrade");
    if (!protocol || !protocol->len || carries_http(*protocol))
        return false;
    if (client_version >= 20)
        drop(rewrite, "sec-websocket-accept");
    add(rewrite, FIELD("Upgrade", *protocol));
    add(rewrite, FIELD("Connection", HTTP_LITERAL_TEXT("Upgrade")));
    return true;
}

const struct http_refusal *http_rewrite_response(struct http_rewrite *rewrite, weir_http_response *response,
                                                 int client_version)
{
    const struct http_refusal *refusal = begin(rewrite, response->fields, 0, NULL);
    if (refusal)
        return refusal;
    drop(rewrite, "alt-svc"); /* The client would look for the upstream's ports on this host. */
    if (UNLIKELY(response->status == 101) && !keep_upgrade(rewrite, response->fields, client_version))
        return &bad_switch;
    response->fields = (weir_http_fields){rewrite->items, rewrite->count};
    return NULL;
}

/* Some servers merge trailers into the head, where these would pass for the proxy's own. */
const struct http_refusal *http_rewrite_trailers(struct http_rewrite *rewrite, weir_http_fields *trailers)
{
    static const weir_http_proxy_options believes_nothing =
        WEIR_TABLE(weir_http_proxy_options, .forwarding = WEIR_HTTP_FORWARDED_NONE);
    const struct http_refusal *refusal = begin(rewrite, *trailers, 0, NULL);
    if (!refusal)
        refusal = sift(rewrite, &believes_nothing, &(struct said){0});
    if (!refusal)
        *trailers = (weir_http_fields){rewrite->items, rewrite->count};
    return refusal;
}
