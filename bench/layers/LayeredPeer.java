import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.*;
import io.netty.channel.epoll.*;
import io.netty.channel.uring.*;
import io.netty.handler.codec.http.*;
import io.netty.handler.codec.http.websocketx.*;
import io.netty.handler.ssl.*;
import io.netty.util.*;
import java.io.File;

/** Netty 4.2: PORT epoll|io_uring [CERT KEY]. With a certificate it echoes through its native TLS, and without
 *  one it echoes whole WebSocket messages at /ws. */
public final class LayeredPeer {
    /** Writes back each message; flushes once for each batch of reads. */
    @ChannelHandler.Sharable
    static final class Echo extends ChannelInboundHandlerAdapter {
        @Override public void channelRead(ChannelHandlerContext ctx, Object msg) { ctx.write(msg, ctx.voidPromise()); }
        @Override public void channelReadComplete(ChannelHandlerContext ctx) { ctx.flush(); }
        @Override public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) { ctx.close(); }
    }

    public static void main(String[] argv) throws Exception {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        boolean uring = argv[1].equals("io_uring");
        SslContext tls = argv.length < 4 ? null : SslContextBuilder.forServer(new File(argv[2]), new File(argv[3]))
            .sslProvider(SslProvider.OPENSSL_REFCNT).build();
        int limit = 16 << 20;
        WebSocketServerProtocolConfig websocket =
            WebSocketServerProtocolConfig.newBuilder().websocketPath("/ws").maxFramePayloadLength(limit).build();
        ChannelHandler echo = new Echo();

        new ServerBootstrap()
            .group(new MultiThreadIoEventLoopGroup(1, uring ? IoUringIoHandler.newFactory() : EpollIoHandler.newFactory()))
            .channel(uring ? IoUringServerSocketChannel.class : EpollServerSocketChannel.class)
            .option(ChannelOption.SO_BACKLOG, 4096).option(ChannelOption.SO_REUSEADDR, true)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childHandler(new ChannelInitializer<Channel>() {
                @Override protected void initChannel(Channel ch) {
                    if (tls != null) ch.pipeline().addLast(tls.newHandler(ch.alloc()), echo);
                    else ch.pipeline().addLast(new HttpServerCodec(), new WebSocketServerProtocolHandler(websocket),
                                               new WebSocketFrameAggregator(limit), echo);
                }
            })
            .bind("127.0.0.1", Integer.parseInt(argv[0])).sync().channel().closeFuture().sync();
    }
}
