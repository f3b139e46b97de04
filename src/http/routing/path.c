/* path.c: puts a path into normal form, and refuses one that servers resolve in different ways. */
#include "http/routing/path.h"
#include "http/message/text.h"

#include <weir/http/url.h>

/* Finds the end of the path, and returns whether every server reads it alike as it stands. */
static bool is_plain(const weir_bytes *target, size_t *len)
{
    static const bool special[128] = {
        ['\0'] = true, ['/'] = true, ['?'] = true, ['%'] = true, ['#'] = true, [';'] = true, ['\\'] = true};
    const uint8_t *p = target->data;
    size_t i = 1;
    for (; i < target->len; i++) {
        if (p[i] < 0x80 && !special[p[i]])
            continue;
        if (p[i] == '?')
            break;
        if (p[i] != '/' || p[i - 1] == '/' || p[i - 1] == '.') {
            *len = MIN(weir_bytes_find_byte(target, i, '?'), target->len);
            return false;
        }
    }
    *len = i;
    return p[i - 1] != '.';
}

/* The byte that the three at `p` encode, or -1. */
static int escape_at(const uint8_t *p)
{
    return p[0] != '%' || ascii_hex_value(p[1]) < 0 || ascii_hex_value(p[2]) < 0
               ? -1
               : ascii_hex_value(p[1]) * 16 + ascii_hex_value(p[2]);
}

/* Takes back the segment that ends at `end` if it is empty or dots, and with ".." the one before it. */
static uint8_t *end_segment(uint8_t *path, uint8_t *end)
{
    if (end[-1] == '.' && end[-2] == '/')
        return end - 1;
    if (end[-1] != '.' || end[-2] != '.' || end[-3] != '/')
        return end;
    end -= 2;
    if (end - 1 > path)
        for (end--; end[-1] != '/';)
            end--;
    return end;
}

/* RFC 3986 6.2.2, and runs of slashes become one. Returns the end, or NULL with `*fault`. */
static uint8_t *put_normal(uint8_t *to, const uint8_t *p, const uint8_t *end, const char **fault)
{
    uint8_t *path = to;
    for (*to++ = *p++; p < end; p++) {
        if (*p == '/') {
            to = end_segment(path, to);
            if (to[-1] != '/')
                *to++ = '/';
            continue;
        }
        int byte = *p != '%' ? *p : end - p < 3 ? -1 : escape_at(p);
        if (byte <= 0 || *p == '#') {
            *fault = *p == '#' ? "the path has a fragment" : "the path has a bad percent escape, or %00";
            return NULL;
        }
        if (*p != '%' || http_is_unreserved((uint8_t)byte))
            *to++ = (uint8_t)byte;
        else
            to = http_put_escape(to, (uint8_t)byte);
        p += *p == '%' ? 2 : 0;
    }
    return end_segment(path, to);
}

static uint8_t *put_decoded(uint8_t *to, const uint8_t *p, const uint8_t *end)
{
    for (; p < end; p += *p == '%' ? 3 : 1)
        *to++ = *p != '%' ? *p : escape_at(p) == '/' ? 0 : (uint8_t)escape_at(p);
    return to;
}

/* Decodes for as long as anything decodes: escapes of escapes, and ASCII in two bytes of UTF-8. It drops
 * control characters, as the URL parsers of browsers do with some. */
static uint8_t *put_fully_decoded(uint8_t *start, weir_bytes text)
{
    uint8_t *to = start;
    for (size_t i = 0; i < text.len; i++) {
        for (int byte = text.data[i]; byte == 0 || byte >= ' ';) {
            *to++ = (uint8_t)byte;
            if (to - start >= 3 && escape_at(to - 3) >= 0) {
                byte = escape_at(to -= 3);
            } else if (to - start >= 2 && (to[-2] & 0xfe) == 0xc0 && (to[-1] & 0xc0) == 0x80) {
                to -= 2;
                byte = (to[0] & 1) << 6 | (to[1] & 0x3f);
            } else {
                break;
            }
        }
    }
    return to;
}

static bool is_slash(uint8_t byte)
{
    return byte == '/' || byte == '\\';
}

/* Puts a slash and the name for each segment that some server sees in this one. Servlet containers end a name
 * at ";", and Windows drops the dots and spaces at its end. It works in place, since nothing grows. */
static uint8_t *put_lenient_segment(uint8_t *to, weir_bytes segment, const char **fault)
{
    const uint8_t *p = to + 1, *end = put_fully_decoded(to + 1, segment);
    for (; p < end; p++) {
        const uint8_t *name = p;
        while (p < end && !is_slash(*p) && *p && !strchr(";?#", *p))
            p++;
        size_t len = (size_t)(p - name);
        bool has_parameters = p < end && *p == ';';
        while (p < end && !is_slash(*p))
            p++;
        while (len && name[len - 1] == ' ')
            len--;
        if ((has_parameters && p < end) || (len && len <= 2 && memcmp(name, "..", len) == 0)) {
            *fault = "the path has a dot segment or a slash in disguise";
            return NULL;
        }
        while (len && (name[len - 1] == '.' || name[len - 1] == ' '))
            len--;
        if (len) {
            *to++ = '/';
            to = (uint8_t *)memmove(to, name, len) + len;
        }
    }
    return to;
}

static NOINLINE int read_unusual(weir_bytes query, size_t len, struct http_path *path, const char **fault)
{
    uint8_t *normal;
    int err = weir_buf_reserve(&path->storage, query.len + 2 * len, &normal);
    if (err)
        return err;
    weir_bytes given = weir_bytes_take(&query, len);
    uint8_t *normal_end = put_normal(normal, given.data, given.data + len, fault);
    if (!normal_end)
        return WEIR_EINVAL;
    uint8_t *decoded = (uint8_t *)memcpy(normal_end, query.data, query.len) + query.len;
    uint8_t *lenient = put_decoded(decoded, normal, normal_end), *end = lenient;
    for (weir_bytes rest = http_between(normal, normal_end); rest.len && end;) {
        weir_bytes_skip(&rest, 1);
        end = put_lenient_segment(end, weir_bytes_take(&rest, weir_bytes_find_byte(&rest, 0, '/')), fault);
    }
    if (!end)
        return WEIR_EINVAL;
    path->target = http_between(normal, decoded);
    path->decoded = http_between(decoded, lenient);
    path->lenient = http_between(lenient, end);
    return 0;
}

int http_path_read(const weir_bytes *target, weir_pool *pool, struct http_path *path, const char **fault)
{
    *path = (struct http_path){.target = *target, .decoded = *target, .storage = weir_buf_in(pool)};
    if (!target->len || target->data[0] != '/')
        return 0;
    if (!is_plain(target, &path->decoded.len))
        return read_unusual(*target, path->decoded.len, path, fault);
    path->lenient = path->decoded;
    return 0;
}

int weir_http_normalize_target(const weir_bytes *target, weir_buf *to, weir_error *error)
{
    struct http_path path;
    const char *fault = "normalise a target";
    int err = http_path_read(target, to->pool, &path, &fault);
    if (!err)
        err = weir_buf_append(to, path.target.data, path.target.len);
    weir_buf_release(&path.storage);
    return err ? weir_error_set(error, err, "%s", fault) : 0;
}
