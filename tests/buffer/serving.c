/* serving.c: see serving.h. */
#include "serving.h"

static int add_writer(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_chunked_writer(NULL));
}

struct serving serving_start(const weir_pool_options *pool, const weir_handler *handler, void *arg)
{
    struct serving serving;
    weir_error error;
    if (weir_pool_new(pool, &serving.pool, &error) ||
        weir_group_new(&WEIR_GROUP(.loops = 1), &serving.group, &error) ||
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = handler, .setup = add_writer,
                                       .arg = arg, .workers = serving.group,
                                       .channel = &WEIR_CHANNEL(.pool = serving.pool)),
                          &serving.server, &error))
        fail_msg("%s", error.message);
    serving.port = weir_address_port(weir_server_address(serving.server));
    return serving;
}

weir_pool_stats serving_stats(const struct serving *serving)
{
    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(serving->pool, &stats);
    return stats;
}

void serving_stop(struct serving *serving)
{
    weir_server_free(serving->server);
    weir_group_free(serving->group);
    assert_int_equal(serving_stats(serving).used_blocks, 0);
    weir_pool_release(serving->pool);
}
