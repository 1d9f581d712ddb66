import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Paths;
import kilim.Generator;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.TaskScope;

/** The first argument names one use of thread locals. */
public final class Locals {
    private static final ThreadLocal<Object> LOCAL = new ThreadLocal<>();
    private static final int AT_ONCE = 5000;

    public static void main(String[] args) throws Pausable, Exception {
        Scheduler.setDefaultScheduler(args[0].equals("generator") ? null : Scheduler.make(args.length));
        if (args[0].equals("generator")) {
            System.out.println(new Generator<String>() {
                @Override
                public void execute() throws Pausable {
                    Task.sleep(1);
                    this.yield("element");
                }
            }.next());
        } else if (args[0].equals("tasks")) {
            leaveAndLook();
        } else {
            read(Integer.parseInt(args[1]));
        }
    }

    private static void leaveAndLook() throws Pausable, Exception {
        ThreadLocal<String> carried = new ThreadLocal<>();
        Scheduler.addContext(carried::get, carried::set);
        carried.set("carried");
        Task.fork(() -> {
                LOCAL.set("left");
                carried.set("changed");
            }).joinValue();
        System.out.println(Task.spawn(() -> {
                                   Task.sleep(1);
                                   return LOCAL.get() + " " + Task.callBlocking(carried::get);
                               }).joinValue());
    }

    /** Each task reads through a native buffer. A third have thread locals, and a few read in a blocking call. */
    private static void read(int tasks) throws Pausable, Exception {
        long before = 0;
        long mostBuffers = 0;
        try (FileChannel file = FileChannel.open(Paths.get("/dev/zero"))) {
            for (int done = 0; done < tasks; done += AT_ONCE) {
                try (TaskScope scope = new TaskScope()) {
                    for (int i = 0; i < AT_ONCE; i++) {
                        int number = i;
                        scope.fork(() -> readTwice(file, number));
                    }
                    scope.join();
                }
                before = done <= 4 * AT_ONCE ? residentMegabytes() : before;
                for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
                    mostBuffers = Math.max(mostBuffers, pool.getCount());
                }
            }
        }
        System.out.println(mostBuffers + " buffers, and " + (residentMegabytes() - before) + " MB more");
    }

    private static void readTwice(FileChannel file, int number) throws Pausable, Exception {
        if (number % 3 == 0) {
            LOCAL.set(number);
        }
        file.read(ByteBuffer.allocate(4096), 0);
        Task.yield();
        if (number % 50 == 0) {
            Task.callBlocking(() -> file.read(ByteBuffer.allocate(4096), 0));
        } else {
            file.read(ByteBuffer.allocate(4096), 0);
        }
    }

    private static long residentMegabytes() throws Exception {
        return Long.parseLong(Files.readAllLines(Paths.get("/proc/self/statm")).get(0).split(" ")[1]) / 256;
    }
}
