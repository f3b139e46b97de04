/* amendments.c: each is a record, and then its name and value. */
#include "http/routing/amendments.h"
#include "http/message/text.h"

#include <weir/channel/context.h>

struct record {
    size_t name_len, value_len;
    bool drops;
};

int http_amend(weir_buf *amendments, weir_http_field field, bool drops)
{
    struct record record = {field.name.len, field.value.len, drops};
    int err = weir_buf_ensure(amendments, sizeof record + field.name.len + field.value.len);
    if (err)
        return err;
    weir_buf_append(amendments, &record, sizeof record);
    weir_buf_append(amendments, field.name.data, field.name.len);
    return weir_buf_append(amendments, field.value.data, field.value.len);
}

/* Takes the next one, and returns whether it drops. */
static bool take(weir_bytes *amendments, weir_http_field *field)
{
    struct record record;
    memcpy(&record, weir_bytes_take(amendments, sizeof record).data, sizeof record);
    field->name = weir_bytes_take(amendments, record.name_len);
    field->value = weir_bytes_take(amendments, record.value_len);
    return record.drops;
}

static bool is_dropped(weir_bytes amendments, const weir_bytes *name)
{
    for (weir_http_field field; amendments.len;)
        if (take(&amendments, &field) && http_same_text(&field.name, name))
            return true;
    return false;
}

int http_write_amended(weir_ctx *ctx, weir_msg msg, const weir_bytes *amendments)
{
    weir_http_response response = *weir_msg_http_response(msg);
    size_t most = response.fields.count + amendments->len / sizeof(struct record), count = 0;
    weir_block *block = weir_block_new(weir_ctx_pool(ctx), most * sizeof(weir_http_field));
    if (!block)
        return WEIR_ENOMEM;
    weir_http_field *fields = (void *)weir_block_data(block);
    for (size_t i = 0; i < response.fields.count; i++)
        if (!is_dropped(*amendments, &response.fields.items[i].name))
            fields[count++] = response.fields.items[i];
    for (weir_bytes rest = *amendments; rest.len;)
        count += !take(&rest, &fields[count]);
    response.fields = (weir_http_fields){fields, count};
    int err = weir_ctx_write(ctx, weir_msg_of(msg.type, &response));
    weir_block_release(block);
    return err;
}
