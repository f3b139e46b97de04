// Netty's side of decode.c. Usage: Decode CODEC PAYLOAD_BYTES MILLISECONDS WARM_UP_MILLISECONDS
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DelimiterBasedFrameDecoder;
import io.netty.handler.codec.FixedLengthFrameDecoder;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.handler.codec.protobuf.ProtobufVarint32FrameDecoder;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

public class Decode extends ChannelInboundHandlerAdapter {
    static final int READ_BYTES = 64 << 10;
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    final ByteBuf input = PooledByteBufAllocator.DEFAULT.directBuffer();
    final int payloadBytes;
    final EmbeddedChannel channel;
    long framesPerRead, seenBytes;

    Decode(String codec, int payloadBytes) {
        this.payloadBytes = payloadBytes;
        for (; input.readableBytes() < READ_BYTES; framesPerRead++)
            appendFrame(codec);
        channel = new EmbeddedChannel(decoder(codec), this);
    }

    void appendFrame(String codec) {
        if (codec.equals("length"))
            input.writeInt(payloadBytes);
        for (int rest = payloadBytes; codec.equals("varint") && rest > 0; rest >>= 7)
            input.writeByte(rest > 127 ? rest | 128 : rest);
        for (int i = 0; i < payloadBytes; i++)
            input.writeByte('a' + i % 26);
        input.writeBytes((codec.equals("line") ? "\r\n" : codec.equals("delimiter") ? "$_" : "").getBytes());
    }

    ChannelHandler decoder(String codec) {
        int max = payloadBytes + 4;
        return switch (codec) {
            case "fixed" -> new FixedLengthFrameDecoder(payloadBytes);
            case "line" -> new LineBasedFrameDecoder(max);
            case "delimiter" -> new DelimiterBasedFrameDecoder(max, Unpooled.copiedBuffer("$_".getBytes()));
            case "length" -> new LengthFieldBasedFrameDecoder(max, 0, 4, 0, 4);
            case "varint" -> new ProtobufVarint32FrameDecoder();
            default -> throw new IllegalArgumentException(codec);
        };
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
        ByteBuf frame = (ByteBuf) msg;
        seenBytes += frame.readableBytes();
        frame.release();
    }

    double nsPerFrame(double ms) {
        long reads = 0, end = System.nanoTime() + (long) (ms * 1e6), start = THREADS.getCurrentThreadCpuTime();
        seenBytes = 0;
        do {
            channel.pipeline().fireChannelRead(input.readerIndex(0).retain()).fireChannelReadComplete();
            reads++;
        } while (System.nanoTime() < end);
        if (seenBytes != reads * framesPerRead * payloadBytes)
            throw new IllegalStateException("could not find every frame");
        return (double) (THREADS.getCurrentThreadCpuTime() - start) / (reads * framesPerRead);
    }

    // Netty's recyclers and caches are fastest on its own kind of thread, which its loops are.
    public static void main(String[] args) throws InterruptedException {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        Thread thread = new FastThreadLocalThread(() -> {
            Decode decode = new Decode(args[0], Integer.parseInt(args[1]));
            for (int i = 0; i < 10; i++)
                decode.nsPerFrame(Double.parseDouble(args[3]) / 10);
            double ns = decode.nsPerFrame(Double.parseDouble(args[2]));
            System.out.println("{\"ns_per_frame\": " + ns + ", \"million_frames_per_s\": " + 1e3 / ns
                               + ", \"ns_per_byte\": " + ns / decode.payloadBytes + "}");
        });
        thread.setUncaughtExceptionHandler((failed, cause) -> {
            cause.printStackTrace();
            System.exit(1);
        });
        thread.start();
        thread.join();
    }
}
