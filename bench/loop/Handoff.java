// Handoff.java: tasks and writes from another thread, on Netty. See handoff.h.
// Writes are flushed once a batch, which is Netty's best case. Usage: Handoff tasks|writes COUNT
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Locale;
import java.util.concurrent.Semaphore;

public final class Handoff {
    static final int BATCH = 1000, BATCHES_UNDER_WAY = 2, MESSAGE_BYTES = 64, WARM_UPS = 3;
    static final byte[] MESSAGE = new byte[MESSAGE_BYTES];
    static final Semaphore room = new Semaphore(BATCHES_UNDER_WAY);
    static final EventLoop loop = new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory()).next();
    static Channel channel;

    static final class Task implements Runnable {
        long ran;

        public void run() {
            if (++ran % BATCH == 0)
                room.release();
        }
    }

    static void readWrites(ServerSocket listener) {
        byte[] bytes = new byte[1 << 16];
        try (InputStream in = listener.accept().getInputStream()) {
            for (int surplus = 0, len; (len = in.read(bytes)) > 0; surplus %= BATCH * MESSAGE_BYTES) {
                surplus += len;
                room.release(surplus / (BATCH * MESSAGE_BYTES));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void runBatches(long batches) throws InterruptedException {
        Task task = new Task();
        for (long batch = 0; batch < batches; batch++) {
            room.acquire();
            for (int i = 0; i < BATCH; i++) {
                if (channel == null)
                    loop.execute(task);
                else
                    channel.write(channel.alloc().directBuffer(MESSAGE_BYTES).writeBytes(MESSAGE), channel.voidPromise());
            }
            if (channel != null)
                channel.flush();
        }
        room.acquire(BATCHES_UNDER_WAY);
        room.release(BATCHES_UNDER_WAY);
    }

    public static void main(String[] arguments) throws Exception {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        if (arguments[0].equals("writes")) {
            ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
            new Thread(() -> readWrites(listener)).start();
            channel = new Bootstrap().group(loop).channel(EpollSocketChannel.class)
                .handler(new ChannelInboundHandlerAdapter()).connect(listener.getLocalSocketAddress()).sync().channel();
        }
        long batches = (Long.parseLong(arguments[1]) + BATCH - 1) / BATCH;
        for (int i = 0; i < WARM_UPS; i++)
            runBatches(batches);
        long began = System.nanoTime();
        runBatches(batches);
        System.out.printf(Locale.ROOT, "{\"ns_per_op\": %.1f}%n", (System.nanoTime() - began) / (double) (batches * BATCH));
        System.exit(0);
    }
}
