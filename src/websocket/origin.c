/* origin.c: compares a page's Origin with those that are allowed. An entry is never read as a wider rule than
 * it spells out, since that could let a stranger's page in. */
#include "websocket/origin.h"
#include "support/once.h"
#include "support/origin.h"

#include <weir/base/log.h>

bool origin_is_allowed(weir_bytes origin, const weir_http_request *request, const char *origins)
{
    if (!origins) {
        origin_take_scheme(&origin);
        return origin_is_same(origin, request->authority);
    }
    for (weir_bytes list = weir_bytes_of_text(origins), entry; weir_http_list_next(&list, ',', &entry);) {
        entry = origin_without_last_slash(entry);
        if (weir_bytes_equal_text(&entry, "*") || origin_is_same(origin, entry))
            return true;
    }
    return false;
}

bool origins_are_sound(const char *origins)
{
    static struct once warned;
    bool sound = true;
    for (weir_bytes list = weir_bytes_of_text(origins), entry; weir_http_list_next(&list, ',', &entry);) {
        const char *fault = origin_fault(origin_without_last_slash(entry));
        if (fault && once_is_first(&warned, entry.data, entry.len))
            weir_log(WEIR_LOG_WARNING, "the WebSocket origin \"%.*s\" can never match: %s", (int)entry.len,
                     (const char *)entry.data, fault);
        sound &= !fault;
    }
    return sound;
}
