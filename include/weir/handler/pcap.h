/* pcap.h: records the bytes at any place in a pipeline, as TCP packets for Wireshark and tshark.
 *
 * The packets are made up, around real addresses and payloads: behind TLS, a tap shows the plain text. It is
 * a tool for debugging: the loop writes the file itself, and waits for the disk. */
#ifndef WEIR_HANDLER_PCAP_H
#define WEIR_HANDLER_PCAP_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_pcap weir_pcap;

typedef struct weir_pcap_options {
    size_t struct_size;
    /** Created with mode 0600, or emptied. */
    const char *path WEIR_ZERO;
    /** Recording stops, with a warning, before the file grows past this. Default: 1 GiB. */
    size_t max_file_bytes WEIR_ZERO;
    /** Shows this side as the one that connected. */
    bool client WEIR_ZERO;
    bool reserved[7] WEIR_ZERO;
} weir_pcap_options;
WEIR_ENDS_WITH(weir_pcap_options, reserved);
#define WEIR_PCAP(...) WEIR_OPTIONS(weir_pcap_options, __VA_ARGS__)

/**
 * Opens a capture, which any number of channels on any loops may share. It can be read while it grows.
 *
 * Ownership: free it with weir_pcap_free, which ignores NULL. Stages that use it keep it open.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or the system's error, in a message that names the path.
 */
int weir_pcap_new(const weir_pcap_options *options, weir_pcap **pcap, weir_error *error);
void weir_pcap_free(weir_pcap *pcap);

/**
 * Records bytes, composites and file ranges, and passes everything on. A channel with no IP addresses gets
 * some from 127.0.0.0/8. If the file cannot be written, recording stops with a warning, and channels carry
 * on.
 */
weir_stage weir_pcap_tap(weir_pcap *pcap);

WEIR_END_DECLS
#endif
