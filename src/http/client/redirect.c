/* redirect.c: turns a request into the one that a redirect asks for (RFC 9110 15.4). */
#include "http/client/exchange.h"

#include <stdio.h>
#include <strings.h>
#include <weir/http/edit.h>

static bool begins_with(const weir_bytes *name, const char *prefix)
{
    size_t len = strlen(prefix);
    return name->len >= len && strncasecmp((const char *)name->data, prefix, len) == 0;
}

/* A credential can have any name, such as X-Api-Key, so another origin gets only fields known to hold none.
 */
static bool is_public(const weir_bytes *name)
{
    static const char *const families[] = {"accept-", "content-", "if-", "sec-websocket-"};
    static const char *const names[] = {"accept",  "cache-control", "connection", "expect",
                                        "pragma",  "range",         "te",         "trailer",
                                        "upgrade", "priority",      "user-agent"};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (begins_with(name, families[i]))
            return !weir_http_text_is(name, "sec-websocket-protocol"); /* Tokens are often carried in it. */
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (weir_http_text_is(name, names[i]))
            return true;
    return false;
}

static bool describes_body(const weir_bytes *name)
{
    return begins_with(name, "content-") || weir_http_text_is(name, "expect") ||
           weir_http_text_is(name, "trailer");
}

static bool turns_into_get(int status, const weir_bytes *method)
{
    if (status == 303)
        return !weir_bytes_equal_text(method, "HEAD");
    return (status == 301 || status == 302) && weir_bytes_equal_text(method, "POST");
}

static bool is_same_origin(const struct http_origin_key *key, const weir_http_url *url)
{
    return key->secure == url->secure && key->port == url->port && key->host.len == url->host.len &&
           strncasecmp((const char *)key->host.data, (const char *)url->host.data, url->host.len) == 0;
}

static int replace_head(struct http_request_log *request, const weir_http_url *url, bool same_origin,
                        bool to_get)
{
    weir_http_request head = *weir_msg_http_request(request->head);
    weir_http_edit edit = {0};
    int err = 0;
    for (size_t i = 0; i < head.fields.count && !err; i++) {
        const weir_bytes *name = &head.fields.items[i].name;
        if ((same_origin || is_public(name)) && !(to_get && describes_body(name)))
            err = weir_http_edit_add(&edit, head.fields.items[i]);
    }
    if (to_get)
        head = WEIR_HTTP_REQUEST(.scheme = head.scheme, .authority = head.authority);
    head.fields = edit.fields;
    head.target = url->target;
    if (!same_origin) {
        head.scheme = weir_bytes_of_text(url->secure ? "https" : "http");
        head.authority = url->authority;
    }
    weir_msg kept;
    if (!err)
        err = weir_msg_keep(weir_msg_of(to_get ? &weir_http_whole_request_type : request->head.type, &head),
                            &kept);
    weir_http_edit_release(&edit);
    if (err)
        return err;
    weir_msg_release(&request->head);
    request->head = kept;
    if (to_get) {
        weir_msg_queue_clear(&request->sent);
        weir_msg_queue_clear(&request->unsent);
        request->sent_bare_end = false;
        request->body_bytes = 0;
        request->became_get = request->replayable = true;
    }
    return http_request_rewind(request);
}

static int resolve(const struct http_exchange *exchange, const weir_bytes *location, weir_buf *text,
                   weir_http_url *url, weir_error *error)
{
    weir_http_url base = {.scheme = weir_bytes_of_text(exchange->origin->key.secure ? "https" : "http"),
                          .authority = exchange->authority,
                          .target = weir_msg_http_request(exchange->request.head)->target};
    int err = weir_http_url_resolve(&base, location, text, url, error);
    if (err)
        weir_error_prefix(error, "redirect from %s", exchange->origin->name);
    if (err == WEIR_EINVAL)
        error->code = err = WEIR_EPROTO; /* The fault is the server's. */
    return err;
}

static int go_to(struct http_exchange *exchange, const weir_http_url *url, bool to_get, weir_error *error)
{
    const weir_http_client *client = exchange->origin->client;
    bool same_origin = is_same_origin(&exchange->origin->key, url);
    int err = replace_head(&exchange->request, url, same_origin, to_get);
    if (err)
        return weir_error_set(error, err, "redirect from %s", exchange->origin->name);
    if (same_origin)
        return 0;
    struct http_origin_key key = http_exchange_key(client, url, exchange->version);
    http_request_narrow_key(client, weir_msg_http_request(exchange->request.head), &key);
    return http_exchange_move(exchange, &key, error);
}

int http_redirect(struct http_exchange *exchange, const weir_http_response *response, bool *follows,
                  weir_error *error)
{
    int status = response->status;
    *follows = false;
    if (!exchange->max_redirects || !exchange->request.head.type || exchange->request.is_connect ||
        !((status >= 301 && status <= 303) || status == 307 || status == 308))
        return 0;
    const weir_bytes *location = weir_http_find(response->fields, "location");
    bool to_get = turns_into_get(status, &weir_msg_http_request(exchange->request.head)->method);
    if (!location || !location->len || !(to_get || exchange->request.replayable))
        return 0;
    if (exchange->redirects == exchange->max_redirects) {
        /* The system's words for this code are about symbolic links. */
        error->code = -ELOOP;
        snprintf(error->message, sizeof error->message, "request to %.200s: more than %zu redirects",
                 exchange->origin->name, exchange->max_redirects);
        return -ELOOP;
    }
    exchange->processed_before = true;
    weir_buf text = weir_buf_in(weir_ctx_pool(exchange->ctx));
    weir_http_url url;
    int err = resolve(exchange, location, &text, &url, error);
    if (!err)
        err = go_to(exchange, &url, to_get, error);
    if (err) {
        weir_buf_release(&text);
        return err;
    }
    http_exchange_set_url(exchange, &text, &url);
    exchange->redirects++;
    exchange->retry = (struct http_retry){.completed = exchange->origin->completed};
    *follows = true;
    return 0;
}
