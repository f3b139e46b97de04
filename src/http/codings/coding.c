/* coding.c: which codings this build has, and which types are worth coding. */
#include "http/codings/coding.h"

#include "http/message/text.h"

#include <weir/http/content.h>

bool weir_http_has_coding(const char *name)
{
    weir_bytes text = weir_bytes_of_text(name);
    return weir_http_text_is(&text, "gzip") || (weir_http_text_is(&text, "zstd") && http_zstd_encoder) ||
           (weir_http_text_is(&text, "br") && http_brotli_encoder);
}

/* The pattern's star, if it has one, stands for any text. */
static bool matches(weir_bytes pattern, const weir_bytes *type)
{
    if (weir_bytes_starts_with(&pattern, "*/*", 3))
        weir_bytes_skip(&pattern, 2);
    weir_bytes front = weir_bytes_take(&pattern, weir_bytes_find_byte(&pattern, 0, '*'));
    bool has_star = weir_bytes_take(&pattern, 1).len;
    weir_bytes back = *type, type_front = weir_bytes_take(&back, front.len);
    if (has_star && back.len > pattern.len)
        weir_bytes_skip(&back, back.len - pattern.len);
    return http_same_text(&type_front, &front) && http_same_text(&back, &pattern);
}

bool http_type_is_among(const weir_bytes *content_type, const char *types)
{
    weir_bytes rest = content_type ? *content_type : weir_bytes_of(NULL, 0), type;
    if (!weir_http_list_next(&rest, ';', &type))
        return false;
    for (weir_bytes list = weir_bytes_of_text(types), pattern; weir_http_list_next(&list, ',', &pattern);) {
        bool excludes = weir_bytes_starts_with(&pattern, "!", 1);
        weir_bytes_skip(&pattern, excludes);
        if (matches(pattern, &type))
            return !excludes;
    }
    return false;
}
