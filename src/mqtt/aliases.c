/* aliases.c: pages that are made as they are needed, so that one high alias does not cost a large table. */
#include "mqtt/aliases.h"

#include <weir/base/memory.h>

enum { PAGE_ENTRIES = 256 };

struct page {
    weir_bytes topics[PAGE_ENTRIES];
};

struct aliases {
    struct page *pages[(UINT16_MAX + 1) / PAGE_ENTRIES];
};

int aliases_set(struct aliases **aliases, uint16_t alias, const weir_bytes *topic)
{
    if (!*aliases && !(*aliases = weir_calloc(1, sizeof **aliases)))
        return WEIR_ENOMEM;
    struct page **page = &(*aliases)->pages[alias / PAGE_ENTRIES];
    if (!*page && !(*page = weir_calloc(1, sizeof **page)))
        return WEIR_ENOMEM;
    weir_bytes *kept = &(*page)->topics[alias % PAGE_ENTRIES];
    weir_bytes_release(kept);
    return weir_bytes_keep(topic, kept);
}

weir_bytes aliases_get(const struct aliases *aliases, uint16_t alias)
{
    const struct page *page = aliases ? aliases->pages[alias / PAGE_ENTRIES] : NULL;
    return page ? page->topics[alias % PAGE_ENTRIES] : weir_bytes_of(NULL, 0);
}

void aliases_free(struct aliases *aliases)
{
    for (size_t i = 0; aliases && i < sizeof aliases->pages / sizeof *aliases->pages; i++) {
        for (size_t j = 0; aliases->pages[i] && j < PAGE_ENTRIES; j++)
            weir_bytes_release(&aliases->pages[i]->topics[j]);
        weir_free(aliases->pages[i]);
    }
    weir_free(aliases);
}
