package kilim.nio;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SocketChannel;
import java.security.Security;
import kilim.internal.frames.StackRoom;

/** Makes a shortage of stack, heap or descriptors strike before the JDK's channels do what they cannot do twice. */
final class Headroom {
    private static final int BYTES = 128 * 1024;
    private static final long NEARLY_FULL = Runtime.getRuntime().maxMemory() / 16 * 15;

    /** Only written, so that the allocation is not optimised away. */
    static volatile Object spent;

    private Headroom() {}

    /**
     * Throws the error that accepting or closing a channel would probably meet. If the JDK fails half-way through
     * either, the descriptor is lost for good.
     */
    static void check() {
        StackRoom.require();
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > NEARLY_FULL) {
            spent = new byte[BYTES]; // far more than the JDK needs, as other threads allocate too
            spent = null;
        }
    }

    /**
     * Initialises the classes that sockets use. Some open a descriptor to do so, and a class that fails once can never
     * be used again.
     */
    static void prepareClasses() throws IOException {
        check();
        Security.getProperty("jdk.includeInExceptions"); // the JDK reads its file on the first socket error
        Pipe pipe = Pipe.open();
        try (Pipe.SinkChannel sink = pipe.sink(); Pipe.SourceChannel source = pipe.source();
                SocketChannel socket = SocketChannel.open()) {
            sink.write(ByteBuffer.allocate(1));
            source.read(ByteBuffer.allocate(1));
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
        }
    }
}
