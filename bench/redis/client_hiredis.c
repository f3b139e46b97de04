/* client_hiredis.c: hiredis on libuv, by the call that takes words and so parses no format. See meter.h. */
#include "redis/meter.h"

#include <hiredis/adapters/libuv.h>
#include <hiredis/async.h>
#include <uv.h>

static void get(redisAsyncContext *context);

static void replied(redisAsyncContext *context, void *reply, void *arg)
{
    meter_count(reply && ((redisReply *)reply)->len == VALUE_BYTES);
    get(context);
}

static void get(redisAsyncContext *context)
{
    static const char *words[] = {"GET", KEY};
    static const size_t lengths[] = {3, sizeof KEY - 1};
    if (redisAsyncCommandArgv(context, replied, NULL, 2, words, lengths) != REDIS_OK)
        errx(1, "a GET was refused");
}

int main(int argc, char **argv)
{
    meter_init(argc, argv);
    redisAsyncContext *context = redisAsyncConnect("127.0.0.1", (int)strtol(argv[1], NULL, 10));
    if (!context || context->err || redisLibuvAttach(context, uv_default_loop()) != REDIS_OK)
        errx(1, "cannot connect");
    for (long i = 0; i < meter.depth; i++)
        get(context);
    return uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}
