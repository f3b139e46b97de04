/* health.c: finds members to be down, by requests that fail and by checks, and to be up again. */
#include "http/proxy/upstreams.h"

#include <weir/base/log.h>

enum { MOST_CHECK_BYTES = 1 << 20 };

static uint64_t now_ms(const struct http_place *place)
{
    return weir_loop_now_ms(weir_http_client_loop(place->view->client));
}

void http_place_rest(struct http_place *place)
{
    uint64_t now = now_ms(place);
    place->member->rests_until_ms = now + MIN(place->view->set->options.rest_ms, UINT64_MAX - now);
}

bool http_place_has_rested(const struct http_place *place)
{
    return place->member->failed_checks < place->view->set->options.max_failures &&
           now_ms(place) >= place->member->rests_until_ms;
}

static void count_failure(const struct http_place *place, atomic_size_t *in_a_row, const char *why)
{
    if (++*in_a_row == place->view->set->options.max_failures)
        weir_log_limited(WEIR_LOG_WARNING, "the upstream %s is down: %s", place->member->name, why);
}

static void count_success(const struct http_place *place, atomic_size_t *in_a_row)
{
    const weir_http_upstreams *set = place->view->set;
    if (UNLIKELY(atomic_load_explicit(in_a_row, memory_order_relaxed)) &&
        atomic_exchange(in_a_row, 0) >= set->options.max_failures && http_member_is_up(place->member, set))
        weir_log_limited(WEIR_LOG_INFO, "the upstream %s is up", place->member->name);
}

void http_place_note_answer(struct http_place *place)
{
    count_success(place, &place->member->failed_requests);
}

void http_place_note_failure(struct http_place *place, const weir_error *error)
{
    http_place_rest(place);
    count_failure(place, &place->member->failed_requests, error->message);
}

static void checked(const weir_http_response *response, const weir_error *error, void *arg)
{
    struct http_place *place = arg;
    weir_http_call_release(place->check);
    place->check = NULL;
    weir_error refusal;
    if (response && response->status < 400) {
        count_success(place, &place->member->failed_checks);
    } else if (response) {
        weir_error_set(&refusal, WEIR_EPROTO, "its check got %d", response->status);
        count_failure(place, &place->member->failed_checks, refusal.message);
    } else if (!place->view->is_closed && error->code != WEIR_ENOMEM) {
        count_failure(place, &place->member->failed_checks, error->message);
    }
    http_place_leave(place);
}

/* A check that cannot be begun says nothing of the member. */
static void begin_check(struct http_place *place)
{
    const weir_http_upstreams_options *options = &place->view->set->options;
    const struct http_member *member = place->member;
    if (weir_http_call_start(
            place->view->client,
            &WEIR_HTTP_FETCH(.url = *member->address ? UNIX_MEMBER_URL : member->name,
                             .address = *member->address ? member->address : NULL,
                             .tls_name = options->tls_name,
                             .request = &WEIR_HTTP_REQUEST(.target = weir_bytes_of_text(options->check_path)),
                             .done = checked, .arg = place, .timeout_ms = options->check_interval_ms,
                             .max_body_bytes = MOST_CHECK_BYTES),
            &place->check, NULL) == 0)
        place->users++;
}

void http_view_check(void *arg, int status)
{
    struct http_view *view = arg;
    if (status)
        return;
    http_view_refresh(view);
    for (size_t i = 0; i < view->count; i++)
        if (!view->places[i]->check)
            begin_check(view->places[i]);
}
