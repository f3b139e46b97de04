/* client.c: weir's Redis client, with default options but for RESP2, which its peer speaks. See meter.h. */
#include "redis/meter.h"

#include <weir/redis.h>
#include <weir/weir.h>

static weir_redis_client *client;

static void get(void);

static void replied(const weir_redis_value *reply, const weir_error *error, void *arg)
{
    meter_count(reply && reply->text.len == VALUE_BYTES);
    get();
}

static void get(void)
{
    const weir_bytes words[] = {weir_bytes_of_text("GET"), weir_bytes_of_text(KEY)};
    if (weir_redis_call(client, &WEIR_REDIS_COMMAND(.words = words, .count = 2, .done = replied)))
        errx(1, "a GET was refused");
}

int main(int argc, char **argv)
{
    meter_init(argc, argv);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%s", argv[1]);
    weir_group *group;
    weir_error error;
    if (weir_group_new(&WEIR_GROUP(.loops = 1), &group, &error) ||
        weir_redis_client_new(
            &WEIR_REDIS_CLIENT(.client = &WEIR_CLIENT(.address = address, .group = group), .version = 2),
            &client, &error))
        errx(1, "%s", error.message);
    for (long i = 0; i < meter.depth; i++)
        get();
    pause();
}
