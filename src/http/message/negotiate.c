/* negotiate.c: weighs offers against the lists of Accept and its kin. */
#include "http/message/text.h"

#include <weir/http/negotiate.h>

/* Weights are in ten-thousandths, which leaves room under the least that a client can state. */
enum { FULL_WEIGHT = 10000, LAST_CHOICE = 1, NO_MATCH = -1 };

enum subject { TYPES, LANGUAGES, CODINGS, TOKENS };

/* Also takes ".5", as Java's own client sends, and more digits than three. Returns -1 if it is no weight. */
static int weight_of(weir_bytes text)
{
    weir_bytes whole = http_take_until(&text, '.');
    if (whole.len > 1 || (whole.len ? !ascii_is_digit(whole.data[0]) : !text.len))
        return -1;
    int weight = whole.len ? (whole.data[0] - '0') * FULL_WEIGHT : 0;
    for (int place = FULL_WEIGHT / 10; text.len; place /= 10, weir_bytes_skip(&text, 1)) {
        if (!ascii_is_digit(text.data[0]))
            return -1;
        weight += (text.data[0] - '0') * place;
    }
    return weight <= FULL_WEIGHT ? weight : -1;
}

static bool has_parameter(weir_bytes parameters, const weir_http_field *wanted)
{
    for (weir_http_field have; http_parameter_next(&parameters, &have);)
        if (http_same_text(&have.name, &wanted->name))
            return http_same_text(&have.value, &wanted->value);
    /* Clients ask for "application/json; charset=utf-8", and mean a type that has no such parameter. */
    return weir_http_text_is(&wanted->name, "charset");
}

/* How exactly a range names the offer, or NO_MATCH. */
static int exactness_of(enum subject subject, weir_bytes range, weir_bytes offer)
{
    if (weir_bytes_equal_text(&range, "*") || (subject == TYPES && weir_bytes_equal_text(&range, "*/*")))
        return 0;
    if (subject == CODINGS && weir_http_text_is(&range, "x-gzip"))
        weir_bytes_skip(&range, 2);
    if (http_same_text(&range, &offer))
        return (int)offer.len + 1;
    if (subject == TYPES && range.len > 2 && memcmp(range.data + range.len - 2, "/*", 2) == 0)
        range.len -= 2;
    else if (subject != LANGUAGES)
        return NO_MATCH;
    weir_bytes front = weir_bytes_take(&offer, range.len);
    bool covers =
        http_same_text(&range, &front) && weir_bytes_starts_with(&offer, subject == TYPES ? "/" : "-", 1);
    return covers ? (int)range.len : NO_MATCH;
}

static int match_item(enum subject subject, weir_bytes item, weir_bytes offer, int *weight)
{
    weir_bytes range = http_take_until(&item, ';'), name = http_take_until(&offer, ';');
    int exactness = exactness_of(subject, http_trimmed(&range), http_trimmed(&name));
    *weight = FULL_WEIGHT;
    for (weir_http_field parameter; exactness != NO_MATCH && http_parameter_next(&item, &parameter);) {
        if (weir_http_text_is(&parameter.name, "q"))
            return (*weight = weight_of(parameter.value)) < 0 ? NO_MATCH : exactness;
        exactness = has_parameter(offer, &parameter) ? exactness + 1 : NO_MATCH;
    }
    return exactness;
}

static int weigh(weir_http_fields fields, const char *name, enum subject subject, weir_bytes offer)
{
    int best = NO_MATCH, result = 0;
    bool has_items = false;
    for (size_t i = 0; i < fields.count; i++) {
        if (!weir_http_text_is(&fields.items[i].name, name))
            continue;
        for (weir_bytes list = fields.items[i].value, item; weir_http_list_next(&list, ',', &item);) {
            int weight, exactness = match_item(subject, item, offer, &weight);
            has_items = true;
            if (exactness > best) {
                best = exactness;
                result = weight;
            }
        }
    }
    if (best != NO_MATCH)
        return result;
    return subject == CODINGS ? weir_http_text_is(&offer, "identity") * LAST_CHOICE
                              : !has_items * FULL_WEIGHT;
}

int weir_http_negotiate(weir_http_fields fields, const char *name, const char *const *offers, size_t count)
{
    weir_bytes field = weir_bytes_of_text(name);
    enum subject subject = weir_http_text_is(&field, "Accept")            ? TYPES
                           : weir_http_text_is(&field, "Accept-Language") ? LANGUAGES
                           : weir_http_text_is(&field, "Accept-Encoding") ? CODINGS
                                                                          : TOKENS;
    int choice = WEIR_ENOENT, best = 0;
    for (size_t i = 0; i < count && best < FULL_WEIGHT; i++) {
        int weight = weigh(fields, name, subject, weir_bytes_of_text(offers[i]));
        if (weight > best) {
            best = weight;
            choice = (int)i;
        }
    }
    return choice;
}
