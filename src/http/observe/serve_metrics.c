/* serve_metrics.c: the answer for a route such as /metrics. */
#include <weir/channel/context.h>
#include <weir/http/summary.h>
#include <weir/loop/metrics.h>

int weir_http_serve_metrics(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_http_field type = weir_http_field_of("Content-Type", WEIR_METRICS_CONTENT_TYPE);
    weir_buf text = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_metrics_write(&text);
    if (!err)
        err = weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {&type, 1}, .body = text.bytes));
    weir_buf_release(&text);
    return err;
}
