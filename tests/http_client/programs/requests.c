/* requests.c: makes many numbered requests with one client, and fails unless each gets its own answer. The
 * server must return the field X-Number. */
#include "common/flags.h"

#include <stdint.h>
#include <stdio.h>
#include <weir/http2.h>
#include <weir/tls.h>
#include <weir/weir.h>

static struct {
    const char *url, *ca_file;
    size_t count, at_once, version;
    bool grpc;
} plan = {.count = 1000, .at_once = 1000};

static weir_group *group;
static weir_http_client *client;
static weir_http_outcome outcome = WEIR_HTTP_OUTCOME;
static size_t begun, ended, lost, retries, most_tries;

static void begin_next(void);

static void fetched(const weir_http_response *response, const weir_error *error, void *arg)
{
    char number[24];
    snprintf(number, sizeof number, "%zu", (size_t)(uintptr_t)arg);
    const weir_bytes *echoed = response ? weir_http_find(response->fields, "x-number") : NULL;
    const weir_bytes *grpc_status = response ? weir_http_find(response->trailers, "grpc-status") : NULL;
    bool is_right = echoed && response->status == 200 && weir_bytes_equal_text(echoed, number) &&
                    (!plan.grpc || (grpc_status && weir_bytes_equal_text(grpc_status, "0")));
    if (!is_right && lost++ < 5)
        fprintf(stderr, "request %s, after %zu tries: %s (status %d)\n", number, outcome.tries,
                error ? error->message : "a wrong answer", response ? response->status : 0);
    retries += outcome.tries ? outcome.tries - 1 : 0;
    most_tries = outcome.tries > most_tries ? outcome.tries : most_tries;
    if (++ended == plan.count)
        weir_group_drain(group, 0);
    begin_next();
}

static void begin_next(void)
{
    if (begun == plan.count)
        return;
    char number[24];
    snprintf(number, sizeof number, "%zu", begun);
    weir_http_field fields[] = {weir_http_field_of("X-Number", number), weir_http_field_of("TE", "trailers"),
                                weir_http_field_of("Content-Type", "application/grpc")};
    weir_http_request request = WEIR_HTTP_REQUEST(.fields = {fields, plan.grpc ? 3 : 1});
    if (plan.grpc) {
        request.method = weir_bytes_of_text("POST");
        request.body = weir_bytes_of("\0\0\0\0\0", 5);
    }
    weir_error error;
    void *arg = (void *)(uintptr_t)begun++; /* NOLINT(performance-no-int-to-ptr) */
    if (weir_http_fetch(client,
                        &WEIR_HTTP_FETCH(.url = plan.url, .request = &request, .done = fetched, .arg = arg,
                                         .outcome = &outcome, .version = (int)plan.version),
                        &error))
        fetched(NULL, &error, arg);
}

int main(int argc, char **argv)
{
    const struct flag flags[] = {
        {"count", "N", "Requests in all", .number = &plan.count, .least = 1},
        {"at-once", "N", "Requests under way", .number = &plan.at_once, .least = 1},
        {"http", "VERSION", "11 or 20", .number = &plan.version},
        {"cacert", "FILE", "The authority to trust", .text = &plan.ca_file},
        {"grpc", .help = "Make gRPC calls in place of GETs", .on = &plan.grpc},
        {0},
    };
    flags_parse(
        argc, argv,
        &(struct command){"Makes many requests.", flags, .operand_name = "URL", .operand = &plan.url});
    weir_tls_config *tls = NULL;
    weir_error error;
    /* The connect timeout includes the wait in the queue, which may be all of the run. */
    if (weir_group_new(&WEIR_GROUP(.no_thread = true), &group, &error) ||
        (plan.ca_file && weir_tls_client_config_new(&WEIR_TLS(.ca_file = plan.ca_file), &tls, &error)) ||
        weir_http_client_new(
            &WEIR_HTTP_CLIENT(.group = group, .tls = tls, .multiplexer = &weir_http2_multiplexer,
                              .max_waiters = WEIR_UNLIMITED, .connect_timeout_ms = WEIR_UNLIMITED),
            &client, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (size_t i = 0; i < plan.at_once; i++)
        begin_next();
    weir_loop_run(weir_http_client_loop(client));
    weir_http_client_free(client);
    weir_group_free(group);
    weir_tls_config_release(tls);
    printf("%zu answered, %zu lost, %zu retries, at most %zu tries\n", ended - lost, lost, retries,
           most_tries);
    return ended == plan.count && !lost ? 0 : 1;
}
