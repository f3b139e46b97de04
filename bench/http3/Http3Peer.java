import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.*;
import io.netty.channel.*;
import io.netty.channel.epoll.*;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.*;
import io.netty.handler.codec.http3.*;
import io.netty.handler.codec.quic.*;
import io.netty.util.*;
import java.io.File;
import java.util.Date;
import java.util.concurrent.TimeUnit;

/** Netty 4.2's HTTP/3 on epoll, with segmentation offload both ways: PORT CERT KEY BULK_BYTES. */
public final class Http3Peer {
    static final AsciiString PLAINTEXT = AsciiString.cached("/plaintext"), SERVER = AsciiString.cached("netty");
    static volatile AsciiString date;

    /** A body that is ready in direct memory, with its length as text. */
    record Body(ByteBuf bytes, AsciiString length) {
        Body(byte[] bytes) {
            this(Unpooled.directBuffer(bytes.length).writeBytes(bytes), new AsciiString(Integer.toString(bytes.length)));
        }
    }

    @ChannelHandler.Sharable
    static final class Answer extends ChannelInboundHandlerAdapter {
        final Body small = new Body("Hello, World!".getBytes(CharsetUtil.US_ASCII)), bulk;

        Answer(int bulkBytes) { bulk = new Body(new byte[bulkBytes]); }

        @Override public void channelRead(ChannelHandlerContext ctx, Object msg) {
            if (msg instanceof Http3HeadersFrame request) {
                Body body = PLAINTEXT.contentEquals(request.headers().path()) ? small : bulk;
                Http3Headers headers = new DefaultHttp3Headers(false).status(HttpResponseStatus.OK.codeAsText())
                    .add(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN).add(HttpHeaderNames.SERVER, SERVER)
                    .add(HttpHeaderNames.DATE, date).add(HttpHeaderNames.CONTENT_LENGTH, body.length());
                ctx.write(new DefaultHttp3HeadersFrame(headers));
                ctx.writeAndFlush(new DefaultHttp3DataFrame(body.bytes().retainedDuplicate()))
                    .addListener(QuicStreamChannel.SHUTDOWN_OUTPUT);
            }
            ReferenceCountUtil.release(msg);
        }

        @Override public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) { ctx.close(); }
    }

    public static void main(String[] argv) throws Exception {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory());
        group.scheduleAtFixedRate(() -> date = new AsciiString(DateFormatter.format(new Date())), 0, 1, TimeUnit.SECONDS);
        Answer answer = new Answer(Integer.parseInt(argv[3]));
        QuicSslContext tls = QuicSslContextBuilder.forServer(new File(argv[2]), null, new File(argv[1]))
            .applicationProtocols("h3").build();
        ChannelHandler codec = Http3.newQuicServerCodecBuilder().sslContext(tls).maxIdleTimeout(30, TimeUnit.SECONDS)
            .initialMaxData(1 << 24).initialMaxStreamDataBidirectionalRemote(1 << 18).initialMaxStreamsBidirectional(128)
            .maxSendUdpPayloadSize(1452).tokenHandler(null)
            .option(QuicChannelOption.SEGMENTED_DATAGRAM_PACKET_ALLOCATOR, EpollQuicUtils.newSegmentedAllocator(44))
            .handler(new ChannelInitializer<QuicChannel>() {
                @Override protected void initChannel(QuicChannel connection) {
                    connection.pipeline().addLast(new Http3ServerConnectionHandler(answer));
                }
            }).build();
        ChannelFactory<Channel> ipv4 = () -> new EpollDatagramChannel(SocketProtocolFamily.INET);
        new Bootstrap().group(group).channelFactory(ipv4).handler(codec)
            .option(ChannelOption.SO_RCVBUF, 1 << 22).option(ChannelOption.SO_SNDBUF, 1 << 22)
            .option(EpollChannelOption.UDP_GRO, true)
            .option(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(1 << 16).maxMessagesPerRead(16))
            .bind("127.0.0.1", Integer.parseInt(argv[0])).sync().channel().closeFuture().sync();
    }
}
