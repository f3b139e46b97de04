#include <stdio.h>
#include <weir/weir.h>

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

int main(void)
{
    weir_error error;
    if (weir_serve(&WEIR_SERVER(.address = "127.0.0.1:8888", .handler = &echo_handler), &error) == 0)
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
