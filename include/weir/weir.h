/* weir.h: the whole core library. Each module has a header of its own, such as <weir/tls.h>. */
#ifndef WEIR_WEIR_H
#define WEIR_WEIR_H

#include <weir/base/address.h>
#include <weir/base/error.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/base/recycler.h>
#include <weir/base/slot.h>

#include <weir/buffer/buf.h>
#include <weir/buffer/bytes.h>
#include <weir/buffer/composite.h>
#include <weir/buffer/file.h>
#include <weir/buffer/pool.h>
#include <weir/buffer/utf8.h>

#include <weir/transport/io.h>

#include <weir/loop/drain.h>
#include <weir/loop/executor.h>
#include <weir/loop/future.h>
#include <weir/loop/group.h>
#include <weir/loop/loop.h>
#include <weir/loop/metrics.h>
#include <weir/loop/run.h>
#include <weir/loop/signal.h>
#include <weir/loop/slot.h>
#include <weir/loop/timer.h>
#include <weir/loop/watchdog.h>
#include <weir/loop/watcher.h>

#include <weir/channel/attribute.h>
#include <weir/channel/carrier.h>
#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/channel/credentials.h>
#include <weir/channel/descriptor.h>
#include <weir/channel/drain.h>
#include <weir/channel/embedded.h>
#include <weir/channel/fairness.h>
#include <weir/channel/handler.h>
#include <weir/channel/message.h>
#include <weir/channel/peer_wait.h>
#include <weir/channel/pipeline.h>
#include <weir/channel/ticket.h>
#include <weir/channel/tie.h>
#include <weir/channel/wait.h>

#include <weir/bootstrap/activation.h>
#include <weir/bootstrap/client.h>
#include <weir/bootstrap/client_pool.h>
#include <weir/bootstrap/handover.h>
#include <weir/bootstrap/local.h>
#include <weir/bootstrap/process.h>
#include <weir/bootstrap/resolver.h>
#include <weir/bootstrap/server.h>
#include <weir/bootstrap/udp.h>

#include <weir/sim/sim.h>

#include <weir/codec/delimiter.h>
#include <weir/codec/fixed.h>
#include <weir/codec/length.h>
#include <weir/codec/line.h>
#include <weir/codec/packer.h>
#include <weir/codec/varint.h>

#include <weir/handler/calls.h>
#include <weir/handler/channelset.h>
#include <weir/handler/chunked.h>
#include <weir/handler/connection_limit.h>
#include <weir/handler/ip_filter.h>
#include <weir/handler/logging.h>
#include <weir/handler/newest.h>
#include <weir/handler/pcap.h>
#include <weir/handler/proxy_protocol.h>
#include <weir/handler/rate_limit.h>
#include <weir/handler/relay.h>
#include <weir/handler/socks5_server.h>
#include <weir/handler/timeout.h>
#include <weir/handler/tunnel.h>
#include <weir/handler/udp_peers.h>

#endif
