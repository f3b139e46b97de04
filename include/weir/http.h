/* http.h: libweir-http: HTTP messages, the HTTP/1.1 codecs, and what serves and makes requests on them. */
#ifndef WEIR_HTTP_H
#define WEIR_HTTP_H

#include <weir/weir.h>

#include <weir/http/access_log.h>
#include <weir/http/client.h>
#include <weir/http/codec.h>
#include <weir/http/content.h>
#include <weir/http/cookies.h>
#include <weir/http/cors.h>
#include <weir/http/credentials.h>
#include <weir/http/edit.h>
#include <weir/http/events.h>
#include <weir/http/fields.h>
#include <weir/http/files.h>
#include <weir/http/form.h>
#include <weir/http/limit.h>
#include <weir/http/message.h>
#include <weir/http/negotiate.h>
#include <weir/http/proxy.h>
#include <weir/http/router.h>
#include <weir/http/rules.h>
#include <weir/http/site.h>
#include <weir/http/summary.h>
#include <weir/http/upstreams.h>
#include <weir/http/url.h>

#endif
