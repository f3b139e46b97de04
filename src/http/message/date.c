/* date.c: HTTP's dates (RFC 9110 5.6.7). They are in English whatever the locale, so strftime will not do. */
#include "http/message/text.h"
#include "support/util.h"

#include <stdio.h>
#include <time.h>
#include <weir/http/fields.h>

#define LAST_SECOND_OF_9999 INT64_C(253402300799)

static const char months[12][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                   "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

weir_http_date weir_http_date_of(int64_t seconds)
{
    static const char days[7][4] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    time_t time = seconds < 0 ? 0 : seconds > LAST_SECOND_OF_9999 ? LAST_SECOND_OF_9999 : seconds;
    struct tm at;
    gmtime_r(&time, &at);
    weir_http_date date;
    snprintf(date.text, sizeof date.text, "%.3s, %02u %.3s %04u %02u:%02u:%02u GMT", days[at.tm_wday],
             (unsigned)at.tm_mday % 100, months[at.tm_mon], (unsigned)(at.tm_year + 1900) % 10000,
             (unsigned)at.tm_hour % 100, (unsigned)at.tm_min % 100, (unsigned)at.tm_sec % 100);
    return date;
}

const char *weir_http_date_now(weir_loop *loop)
{
    static _Thread_local struct {
        uint64_t second;
        weir_http_date date;
    } cache = {.second = UINT64_MAX};
    uint64_t second = weir_loop_wall_ms(loop) / 1000;
    if (UNLIKELY(cache.second != second)) {
        cache.second = second;
        cache.date = weir_http_date_of((int64_t)second);
    }
    return cache.date.text;
}

/* In a form, a letter stands for a digit of the day, year, hour, minute or second, or for a letter of the
 * month (b). The first digit of the day may be a space. */
static bool read_form(const char *form, const weir_bytes *text, struct tm *at)
{
    if (text->len != strlen(form))
        return false;
    *at = (struct tm){.tm_mon = -1};
    for (size_t i = 0; form[i]; i++) {
        static const char letters[] = "dyhms";
        int *numbers[] = {&at->tm_mday, &at->tm_year, &at->tm_hour, &at->tm_min, &at->tm_sec};
        const char *letter = strchr(letters, form[i]);
        uint8_t byte = text->data[i];
        if (form[i] == 'b') {
            for (int month = 0; month < 12; month++)
                if (memcmp(text->data + i, months[month], 3) == 0)
                    at->tm_mon = month;
            i += 2;
        } else if (letter && ascii_is_digit(byte)) {
            *numbers[letter - letters] = *numbers[letter - letters] * 10 + byte - '0';
        } else if (letter ? !(byte == ' ' && form[i] == 'd' && form[i + 1] == 'd')
                          : byte != (uint8_t)form[i]) {
            return false;
        }
    }
    return at->tm_mon >= 0 && at->tm_mday >= 1 && at->tm_mday <= 31 && at->tm_hour < 24 && at->tm_min < 60 &&
           at->tm_sec <= 60;
}

int weir_http_date_parse(const weir_bytes *text, int64_t *seconds)
{
    weir_bytes rest = *text;
    while (rest.len && rest.data[0] != ',' && rest.data[0] != ' ')
        weir_bytes_skip(&rest, 1); /* The day of the week adds nothing. */
    struct tm at;
    if (read_form(", dd bbb yyyy hh:mm:ss GMT", &rest, &at) || read_form(" bbb dd hh:mm:ss yyyy", &rest, &at))
        at.tm_year -= 1900;
    else if (read_form(", dd-bbb-yy hh:mm:ss GMT", &rest, &at))
        at.tm_year += at.tm_year < 70 ? 100 : 0;
    else
        return WEIR_EINVAL;
    *seconds = timegm(&at);
    return 0;
}
