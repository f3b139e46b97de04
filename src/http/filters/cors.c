/* cors.c: answers preflights, and marks the responses that a page of another origin may read. */
#include "http/message/text.h"
#include "support/origin.h"

#include <inttypes.h>
#include <stdio.h>
#include <weir/base/memory.h>
#include <weir/channel/context.h>
#include <weir/http/cors.h>

enum { DEFAULT_MAX_AGE_MS = 10 * 60 * 1000 };

struct weir_http_cors {
    weir_bytes origins, methods, headers, exposed; /* They point into `text`. */
    bool any_origin, credentials;
    char max_age[24];
    char text[];
};

/* Whether the list has that word, in any letter case, or "*". */
static bool covers(weir_bytes list, const weir_bytes *word)
{
    for (weir_bytes item; weir_http_list_next(&list, ',', &item);)
        if (http_same_text(&item, word) || weir_bytes_equal_text(&item, "*"))
            return true;
    return false;
}

static bool allows_origin(const weir_http_cors *cors, const weir_bytes *origin)
{
    for (weir_bytes list = cors->origins, entry; weir_http_list_next(&list, ',', &entry);)
        if (origin_is_same(*origin, origin_without_last_slash(entry)))
            return true;
    return cors->any_origin;
}

static int add(weir_ctx *ctx, const char *name, weir_bytes value)
{
    return value.len ? weir_http_add_response_field(ctx, (weir_http_field){weir_bytes_of_text(name), value})
                     : 0;
}

static int add_grant(weir_ctx *ctx, const weir_http_cors *cors, const weir_bytes *origin)
{
    int err = add(ctx, "Access-Control-Allow-Origin", cors->any_origin ? weir_bytes_of_text("*") : *origin);
    return err || !cors->credentials
               ? err
               : add(ctx, "Access-Control-Allow-Credentials", weir_bytes_of_text("true"));
}

static const char *objection(const weir_http_cors *cors, const weir_bytes *origin, const weir_bytes *method,
                             weir_bytes headers)
{
    if (!allows_origin(cors, origin))
        return "CORS: this origin is not allowed";
    if (!weir_http_is_token(method) ||
        !(covers(weir_bytes_of_text("GET, HEAD, POST"), method) || covers(cors->methods, method)))
        return "CORS: this method is not allowed";
    for (weir_bytes name; weir_http_list_next(&headers, ',', &name);)
        if (!weir_http_is_token(&name) || !covers(cors->headers, &name))
            return "CORS: one of these header fields is not allowed";
    return NULL;
}

/* It grants what was asked for by name, since "*" means nothing to a request with credentials. */
static int answer_preflight(weir_ctx *ctx, const weir_http_cors *cors, const weir_http_request *request,
                            const weir_bytes *origin, const weir_bytes *method)
{
    const weir_bytes *asked = weir_http_find(request->fields, "Access-Control-Request-Headers");
    weir_bytes headers = asked ? *asked : weir_bytes_of(NULL, 0);
    const char *why = objection(cors, origin, method, headers);
    int err =
        add(ctx, "Vary",
            weir_bytes_of_text("Origin, Access-Control-Request-Method, Access-Control-Request-Headers"));
    if (err || why)
        return err ? err : weir_http_reply(ctx, 403, NULL, why);
    err = add_grant(ctx, cors, origin);
    if (!err)
        err = add(ctx, "Access-Control-Allow-Methods", *method);
    if (!err)
        err = add(ctx, "Access-Control-Allow-Headers", headers);
    if (!err)
        err = add(ctx, "Access-Control-Max-Age", weir_bytes_of_text(cors->max_age));
    return err ? err : weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 204));
}

int weir_http_cors_filter(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    static const char *const own[] = {"Access-Control-Allow-Origin", "Access-Control-Allow-Credentials",
                                      "Access-Control-Expose-Headers"};
    const weir_http_cors *cors = arg;
    if (!cors)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "weir_http_cors_filter needs a policy");
    const weir_bytes *origin = weir_http_find(request->fields, "Origin");
    const weir_bytes *method = origin && weir_bytes_equal_text(&request->method, "OPTIONS")
                                   ? weir_http_find(request->fields, "Access-Control-Request-Method")
                                   : NULL;
    if (method)
        return answer_preflight(ctx, cors, request, origin, method);
    /* A cache must not give one origin's response to another, nor the response to a request that had none. */
    int err = cors->any_origin ? 0 : add(ctx, "Vary", weir_bytes_of_text("Origin"));
    for (size_t i = 0; i < COUNT_OF(own) && !err; i++)
        err = weir_http_drop_response_field(ctx, own[i]);
    if (!err && (cors->any_origin || (origin && allows_origin(cors, origin)))) {
        err = add_grant(ctx, cors, origin);
        if (!err)
            err = add(ctx, "Access-Control-Expose-Headers", cors->exposed);
    }
    return err ? err : weir_http_pass(ctx, request);
}

static int check_origins(weir_http_cors *cors, weir_error *error)
{
    bool has_one = false;
    for (weir_bytes list = cors->origins, entry; weir_http_list_next(&list, ',', &entry); has_one = true) {
        entry = origin_without_last_slash(entry);
        bool is_any = weir_bytes_equal_text(&entry, "*");
        const char *fault = cors->credentials && (is_any || weir_http_text_is(&entry, "null"))
                                ? "with `credentials`, it would let every page act for the user"
                                : origin_fault(entry);
        if (fault)
            return weir_error_set(error, WEIR_EINVAL, "the CORS origin \"%.*s\": %s", (int)MIN(entry.len, 80),
                                  (const char *)entry.data, fault);
        cors->any_origin |= is_any;
    }
    return has_one ? 0 : weir_error_set(error, WEIR_EINVAL, "a CORS policy needs `origins`");
}

static int check_tokens(weir_bytes list, const char *option, weir_error *error)
{
    for (weir_bytes item; weir_http_list_next(&list, ',', &item);)
        if (!weir_http_is_token(&item))
            return weir_error_set(error, WEIR_EINVAL, "CORS `%s` must be words with commas between", option);
    return 0;
}

int weir_http_cors_new(const weir_http_cors_options *given, weir_http_cors **made, weir_error *error)
{
    weir_http_cors_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_HTTP_CORS");
    const char *texts[] = {options.origins, options.methods, options.headers, options.exposed};
    size_t size = 1;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        size += texts[i] ? strlen(texts[i]) : 0;
    weir_http_cors *cors = weir_calloc(1, sizeof *cors + size);
    if (!cors)
        return weir_error_set(error, WEIR_ENOMEM, "make a CORS policy");
    weir_bytes *lists[] = {&cors->origins, &cors->methods, &cors->headers, &cors->exposed};
    char *end = cors->text;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *start = end;
        end = stpcpy(end, texts[i] ? texts[i] : "");
        *lists[i] = weir_bytes_of(start, (size_t)(end - start));
    }
    cors->credentials = options.credentials;
    snprintf(cors->max_age, sizeof cors->max_age, "%" PRIu64,
             (options.max_age_ms ? options.max_age_ms : DEFAULT_MAX_AGE_MS) / 1000);
    if (check_origins(cors, error) || check_tokens(cors->methods, "methods", error) ||
        check_tokens(cors->headers, "headers", error) || check_tokens(cors->exposed, "exposed", error)) {
        weir_free(cors);
        return WEIR_EINVAL;
    }
    *made = cors;
    return 0;
}

void weir_http_cors_free(weir_http_cors *cors)
{
    weir_free(cors);
}
