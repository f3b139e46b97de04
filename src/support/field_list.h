/* field_list.h: the fields of one head or of trailers, as HPACK and QPACK gather them for
 * weir_http_stream_read_fields. Only an unusually large list takes memory beyond its struct. */
#ifndef SUPPORT_FIELD_LIST_H
#define SUPPORT_FIELD_LIST_H

#include "support/util.h"

#include <weir/http/rules.h>

enum {
    FIELD_LIST_USUAL_FIELDS = 40,
    FIELD_LIST_USUAL_TEXT_BYTES = 2048,
    FIELD_LIST_SPILL_BYTES = 16 * 1024,
    FIELD_LIST_LINK_BYTES = 16,
    FIELD_OVERHEAD_BYTES = 32 /* What each counts for beside its text: RFC 9113 6.5.2 and RFC 9114 4.2.2. */
};

struct field_list {
    weir_http_field *items;
    uint8_t *kinds; /* The weir_http_field_kind of each. */
    size_t count, capacity;
    bool too_large;         /* It is over the limit, and has only its first fields. */
    bool path_too_long;     /* The field that took it over was :path. */
    uint16_t never_indexed; /* As a head's. */
    bool borrows;           /* Fields may still point into their decoder's table. */
    weir_pool *pool;
    uint8_t *text;
    size_t text_room;
    weir_block *last_block; /* Each begins with a pointer to the one before. */
    weir_http_field usual_items[FIELD_LIST_USUAL_FIELDS];
    uint8_t usual_kinds[FIELD_LIST_USUAL_FIELDS];
    uint8_t usual_text[FIELD_LIST_USUAL_TEXT_BYTES];
};

static inline void field_list_begin(struct field_list *list, weir_pool *pool)
{
    list->items = list->usual_items;
    list->kinds = list->usual_kinds;
    list->count = 0;
    list->capacity = FIELD_LIST_USUAL_FIELDS;
    list->too_large = list->path_too_long = false;
    list->never_indexed = 0;
    list->borrows = true;
    list->pool = pool;
    list->text = list->usual_text;
    list->text_room = sizeof list->usual_text;
    list->last_block = NULL;
}

static inline void field_list_release(struct field_list *list)
{
    while (list->last_block) {
        weir_block *block = list->last_block;
        list->last_block = *(weir_block **)(void *)weir_block_data(block);
        weir_block_release(block);
    }
}

static inline void *field_list_spill(struct field_list *list, size_t size)
{
    weir_block *block = weir_block_new(list->pool, FIELD_LIST_LINK_BYTES + size);
    if (!block)
        return NULL;
    *(weir_block **)(void *)weir_block_data(block) = list->last_block;
    list->last_block = block;
    return weir_block_data(block) + FIELD_LIST_LINK_BYTES;
}

/* Room for text that lasts as long as the list, or NULL. */
static inline uint8_t *field_list_take_text(struct field_list *list, size_t len)
{
    if (len > list->text_room) {
        list->text_room = MAX(len, FIELD_LIST_SPILL_BYTES);
        list->text = field_list_spill(list, list->text_room);
        if (!list->text)
            return NULL;
    }
    list->text += len;
    list->text_room -= len;
    return list->text - len;
}

/* Moves a field's text into the list. */
static NOINLINE __attribute__((unused)) int field_list_copy(struct field_list *list, weir_http_field *field)
{
    uint8_t *copy = field_list_take_text(list, field->name.len + field->value.len);
    if (!copy)
        return WEIR_ENOMEM;
    field->name.data = memcpy(copy, field->name.data, field->name.len);
    field->value.data = memcpy(copy + field->name.len, field->value.data, field->value.len);
    return 0;
}

/* For a list whose `count` has reached its `capacity`. */
static COLD __attribute__((unused)) int field_list_grow(struct field_list *list)
{
    size_t capacity = 4 * list->capacity;
    weir_http_field *items = field_list_spill(list, capacity * (sizeof *items + 1));
    if (!items)
        return WEIR_ENOMEM;
    list->items = memcpy(items, list->items, list->count * sizeof *items);
    list->kinds = memcpy(items + capacity, list->kinds, list->count);
    list->capacity = capacity;
    return 0;
}

/* `name` is that of a field which is left out for the limit. */
static inline void field_list_note_too_large(struct field_list *list, weir_bytes name)
{
    list->path_too_long |= !list->too_large && weir_bytes_equal_text(&name, ":path");
    list->too_large = true;
}

/* The answer to a request whose list is too large. */
static inline int field_list_refusal(const struct field_list *list)
{
    return list->path_too_long ? 414 : 431;
}

#endif
