/* message.c: how a server-sent event is kept. */
#include <weir/http/events.h>

/* One block holds this, and then the text. */
struct kept {
    weir_http_event event;
    weir_block *block;
};

static size_t event_size(const void *value)
{
    const weir_http_event *event = value;
    return event->data.len + event->name.len + event->id.len;
}

static uint8_t *move_text(uint8_t *to, weir_bytes *text)
{
    if (text->len)
        memcpy(to, text->data, text->len);
    *text = weir_bytes_of(to, text->len);
    return to + text->len;
}

static int keep(const void *value, void **result)
{
    weir_block *block = weir_block_new(NULL, sizeof(struct kept) + event_size(value));
    if (!block)
        return WEIR_ENOMEM;
    struct kept *kept = *result = weir_block_data(block);
    *kept = (struct kept){*(const weir_http_event *)value, block};
    move_text(move_text(move_text((uint8_t *)(kept + 1), &kept->event.data), &kept->event.name),
              &kept->event.id);
    return 0;
}

static void release(void *kept)
{
    weir_block_release(((struct kept *)kept)->block);
}

const weir_msg_type weir_http_event_type =
    WEIR_MSG_TYPE(.name = "server-sent event", .keep = keep, .release = release, .size = event_size);
