/* member.c: reads a list of upstreams. */
#include "http/proxy/upstreams.h"
#include "support/ascii.h"

#include <stdio.h>
#include <strings.h>
#include <weir/base/memory.h>

#define SEPARATORS ", \t\r\n"

enum { MOST_MEMBERS = 1024, MOST_URL_BYTES = 300 };

uint64_t http_hash_text(const weir_bytes *text)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < text->len; i++)
        hash = (hash ^ text->data[i]) * UINT64_C(0x100000001b3);
    return hash;
}

void http_member_release(struct http_member *member)
{
    if (atomic_fetch_sub(&member->references, 1) == 1)
        weir_free(member);
}

/* Rewrites a URL so that two ways to type one origin come to the same name. */
static int make_name(char text[MOST_URL_BYTES], weir_error *error)
{
    weir_http_url url;
    int err = weir_http_url_parse(text, &url, error);
    if (err)
        return err;
    if (url.target.len && !weir_bytes_equal_text(&url.target, "/"))
        return weir_error_set(error, WEIR_EINVAL, "the upstream \"%s\" takes no path", text);
    char name[MOST_URL_BYTES];
    snprintf(name, sizeof name, url.port == (url.secure ? 443 : 80) ? "%s://%.*s" : "%s://%.*s:%u",
             url.secure ? "https" : "http", (int)url.host.len, (const char *)url.host.data, url.port);
    for (size_t i = 0; i <= strlen(name); i++)
        text[i] = (char)ascii_lower((uint8_t)name[i]);
    return 0;
}

static int new_member(const char *given, size_t len, struct http_member **made, weir_error *error)
{
    char text[MOST_URL_BYTES];
    if (len + sizeof "http" > sizeof text) /* Which leaves room for "ws" to become that. */
        return weir_error_set(error, WEIR_EINVAL, "the upstream \"%.40s...\" is too long", given);
    snprintf(text, sizeof text, "%.*s", (int)len, given);
    bool is_unix = strncasecmp(text, "unix:", strlen("unix:")) == 0;
    int err = is_unix ? weir_endpoint_parse(text, &(weir_endpoint){0}, error) : make_name(text, error);
    if (err)
        return err;
    weir_bytes name = weir_bytes_of_text(text);
    struct http_member *member = weir_calloc(1, sizeof *member + name.len + 1);
    if (!member)
        return weir_error_set(error, WEIR_ENOMEM, "add an upstream");
    atomic_init(&member->references, 1);
    member->hash = http_hash_text(&name);
    member->name = memcpy(member->text, text, name.len);
    member->address = is_unix ? member->name : "";
    *made = member;
    return weir_http_url_parse(is_unix ? UNIX_MEMBER_URL : member->name, &member->url, error);
}

size_t http_members_count(const char *text)
{
    size_t count = 0;
    for (; *(text += strspn(text, SEPARATORS)); text += strcspn(text, SEPARATORS))
        count++;
    return count;
}

int http_members_parse(const char *urls, struct http_member ***members, size_t *count, weir_error *error)
{
    const char *rest = urls ? urls : "";
    size_t words = http_members_count(rest);
    *members = NULL;
    *count = 0;
    if (words > MOST_MEMBERS)
        return weir_error_set(error, WEIR_EINVAL, "%zu upstreams are more than %d", words, MOST_MEMBERS);
    struct http_member **list = *members = weir_calloc(words + 1, sizeof(struct http_member *));
    if (!list)
        return weir_error_set(error, WEIR_ENOMEM, "list the upstreams");
    for (size_t len; *(rest += strspn(rest, SEPARATORS)); rest += len) {
        len = strcspn(rest, SEPARATORS);
        struct http_member *member = NULL;
        int err = new_member(rest, len, &member, error);
        if (!member)
            return err;
        size_t same = 0;
        while (same < *count && strcmp(list[same]->name, member->name) != 0)
            same++;
        if (same < *count)
            http_member_release(member);
        else
            list[(*count)++] = member;
        if (err)
            return err;
    }
    return 0;
}
