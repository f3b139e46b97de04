// Allocate.java: allocate.c's measurements, on Netty's allocators of direct buffers.
// Usage: Allocate pooled|adaptive pair|burst|across MILLISECONDS
import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;

public final class Allocate {
    static final int BURST = 32, BURSTS_IN_FLIGHT = 4, WARM_UP_FACTOR = 20;
    static ByteBufAllocator allocator;
    static ExecutorService releaser;

    static ByteBuf take(int size) {
        return allocator.directBuffer(size).setByte(0, 1);
    }

    static void takeBurst(ByteBuf[] burst, int size) {
        for (int i = 0; i < BURST; i++)
            burst[i] = take(size);
    }

    static void releaseBurst(ByteBuf[] burst) {
        for (ByteBuf buffer : burst)
            buffer.release();
    }

    static void runPairs(int size, long count) {
        for (long i = 0; i < count; i++)
            take(size).release();
    }

    static void runBursts(int size, long count) {
        ByteBuf[] burst = new ByteBuf[BURST];
        for (long i = 0; i < count; i += BURST) {
            takeBurst(burst, size);
            releaseBurst(burst);
        }
    }

    static void runAcross(int size, long count) {
        ByteBuf[][] bursts = new ByteBuf[BURSTS_IN_FLIGHT][BURST];
        AtomicLong taken = new AtomicLong(), released = new AtomicLong();
        CompletableFuture<Void> done = CompletableFuture.runAsync(() -> {
            for (long i = 0; i < count / BURST; i++) {
                while (taken.get() == i)
                    Thread.yield();
                releaseBurst(bursts[(int) (i % BURSTS_IN_FLIGHT)]);
                released.lazySet(i + 1);
            }
        }, releaser);
        for (long i = 0; i < count / BURST; i++) {
            while (i - released.get() == BURSTS_IN_FLIGHT)
                Thread.yield();
            takeBurst(bursts[(int) (i % BURSTS_IN_FLIGHT)], size);
            taken.lazySet(i + 1);
        }
        done.join();
    }

    static double nsPerOperation(String pattern, int size, double ms) {
        for (long count = 1024;; count *= 2) {
            long start = System.nanoTime();
            switch (pattern) {
                case "pair" -> runPairs(size, count);
                case "burst" -> runBursts(size, count);
                case "across" -> runAcross(size, count);
                default -> throw new IllegalArgumentException(pattern);
            }
            long spent = System.nanoTime() - start;
            if (spent >= ms * 1e6)
                return (double) spent / count;
        }
    }

    static String measure(String pattern, double ms) {
        String[] columns = {"ns_64", "ns_1k", "ns_16k", "ns_256k"};
        int[] sizes = {64, 1 << 10, 16 << 10, 256 << 10};
        StringJoiner json = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < sizes.length; i++) {
            // By the clock, since a run that the compiler interrupts ends early, and warms nothing.
            for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_FACTOR * ms * 1e6;)
                nsPerOperation(pattern, sizes[i], ms);
            json.add(String.format(Locale.ROOT, "\"%s\": %.2f", columns[i], nsPerOperation(pattern, sizes[i], ms)));
        }
        return json.toString();
    }

    // Both allocators keep their caches for Netty's own executor threads.
    static ExecutorService nettyThread() {
        return new DefaultEventExecutor(new DefaultThreadFactory("allocate", true));
    }

    public static void main(String[] arguments) throws Exception {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        allocator = arguments[0].equals("pooled") ? PooledByteBufAllocator.DEFAULT : new AdaptiveByteBufAllocator();
        releaser = nettyThread();
        System.out.println(nettyThread().submit(() -> measure(arguments[1], Double.parseDouble(arguments[2]))).get());
    }
}
