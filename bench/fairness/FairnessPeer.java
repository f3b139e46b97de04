import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.*;
import io.netty.channel.*;
import io.netty.channel.group.*;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.handler.codec.http.*;
import io.netty.handler.codec.http.websocketx.*;
import io.netty.handler.codec.http.websocketx.extensions.compression.WebSocketServerCompressionHandler;
import io.netty.handler.ssl.*;
import io.netty.handler.stream.*;
import io.netty.util.*;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.io.File;
import java.util.Arrays;
import java.util.function.Consumer;

/** Netty 4.1 or 4.2, with the routes of server.c on one loop: PORT TLS_PORT CHAT_PORT CERT KEY ROOT. */
public final class FairnessPeer {
    static final int LIMIT = 16 << 20, TEXT_BYTES = 4 << 20;
    static final byte[] HELLO = "Hello, World!".getBytes(CharsetUtil.US_ASCII);
    static final ChannelGroup MEMBERS = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
    static byte[] text;
    static File root;

    /** Files go as they are, and not through the compressor. */
    static final class Compressor extends HttpContentCompressor {
        @Override protected Result beginEncode(HttpResponse response, String accepted) throws Exception {
            return response instanceof FullHttpResponse ? super.beginEncode(response, accepted) : null;
        }
    }

    static final class Routes extends ChannelInboundHandlerAdapter {
        @Override public void channelRead(ChannelHandlerContext ctx, Object msg) throws Exception {
            if (!(msg instanceof FullHttpRequest request)) {
                ctx.write(msg);
                return;
            }
            String path = request.uri();
            request.release();
            if (path.startsWith("/files/")) sendFile(ctx, new File(root, path.substring("/files/".length())));
            else sendText(ctx, path.equals("/text") ? text : HELLO);
        }

        static void sendText(ChannelHandlerContext ctx, byte[] body) {
            FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, Unpooled.wrappedBuffer(body));
            response.headers().set(HttpHeaderNames.CONTENT_TYPE, "text/plain");
            HttpUtil.setContentLength(response, body.length);
            ctx.write(response);
        }

        static void sendFile(ChannelHandlerContext ctx, File file) throws Exception {
            HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
            HttpUtil.setContentLength(head, file.length());
            ctx.write(head);
            if (ctx.pipeline().get(SslHandler.class) != null) {
                ctx.write(new HttpChunkedInput(new ChunkedNioFile(file, 64 << 10)));
            } else {
                ctx.write(new DefaultFileRegion(file, 0, file.length()));
                ctx.write(LastHttpContent.EMPTY_LAST_CONTENT);
            }
        }

        @Override public void channelReadComplete(ChannelHandlerContext ctx) { ctx.flush(); }
        @Override public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) { ctx.close(); }
    }

    /** Flushes once for each batch of lines. */
    static final class Chat extends ChannelInboundHandlerAdapter {
        @Override public void channelActive(ChannelHandlerContext ctx) {
            MEMBERS.add(ctx.channel());
            ctx.writeAndFlush(Unpooled.wrappedBuffer(new byte[] {'\n'}));
        }
        @Override public void channelRead(ChannelHandlerContext ctx, Object line) {
            MEMBERS.write(line, ChannelMatchers.all(), true);
        }
        @Override public void channelReadComplete(ChannelHandlerContext ctx) { MEMBERS.flush(); }
        @Override public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) { ctx.close(); }
    }

    static void addHttp(ChannelPipeline pipeline) {
        WebSocketServerProtocolConfig websocket = WebSocketServerProtocolConfig.newBuilder()
            .websocketPath("/ws").maxFramePayloadLength(LIMIT).allowExtensions(true).build();
        pipeline.addLast(new HttpServerCodec(), new HttpContentDecompressor(), new HttpObjectAggregator(LIMIT),
                         new Compressor(), new WebSocketServerCompressionHandler(),
                         new WebSocketServerProtocolHandler(websocket), new ChunkedWriteHandler(), new Routes());
    }

    static void listen(EventLoopGroup loop, String port, Consumer<Channel> setup) throws Exception {
        new ServerBootstrap().group(loop).channel(NioServerSocketChannel.class)
            .option(ChannelOption.SO_BACKLOG, 4096).childOption(ChannelOption.TCP_NODELAY, true)
            .childHandler(new ChannelInitializer<Channel>() {
                @Override protected void initChannel(Channel channel) { setup.accept(channel); }
            })
            .bind("127.0.0.1", Integer.parseInt(port)).sync();
    }

    public static void main(String[] argv) throws Exception {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        SslContext tls = SslContextBuilder.forServer(new File(argv[3]), new File(argv[4])).build();
        root = new File(argv[5]);
        StringBuilder numbers = new StringBuilder();
        for (int number = 0; numbers.length() < TEXT_BYTES; number++) numbers.append(number).append('\n');
        text = Arrays.copyOf(numbers.toString().getBytes(CharsetUtil.US_ASCII), TEXT_BYTES);

        @SuppressWarnings("deprecation") EventLoopGroup loop = new NioEventLoopGroup(1);
        listen(loop, argv[1], channel -> addHttp(channel.pipeline().addLast(tls.newHandler(channel.alloc()))));
        listen(loop, argv[2],
               channel -> channel.pipeline().addLast(new LineBasedFrameDecoder(65536, false, false), new Chat()));
        listen(loop, argv[0], channel -> addHttp(channel.pipeline()));
    }
}
