import com.google.common.base.CaseFormat;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.MinMaxPriorityQueue;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultiset;
import com.google.common.collect.TreeRangeSet;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.math.BigIntegerMath;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import com.google.common.net.InetAddresses;
import com.google.common.net.MediaType;
import com.google.common.reflect.TypeToken;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.MoreExecutors;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;

/** Works many parts of Guava, and prints what they answer. */
public final class GuavaWorkload {
    private GuavaWorkload() {}

    public static void main(String[] arguments) throws ExecutionException {
        Random random = new Random(1);
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            numbers.add(random.nextInt(60));
        }
        collections(numbers);
        text(numbers.toString());
        print(Stats.of(numbers), Quantiles.percentiles().indexes(10, 50, 90).compute(numbers));
        print(BigIntegerMath.sqrt(BigIntegerMath.factorial(90), RoundingMode.HALF_EVEN));
        print(new TypeToken<ArrayList<? extends Number>>() {}.getSupertype(Iterable.class));
        failures(numbers);
    }

    private static void collections(List<Integer> numbers) {
        TreeMultiset<Integer> counts = TreeMultiset.create(numbers);
        TreeRangeSet<Integer> ranges = TreeRangeSet.create();
        MutableGraph<Integer> graph = GraphBuilder.directed().allowsSelfLoops(true).build();
        for (int i = 0; i < 60; i++) {
            counts.remove(numbers.get(i), 3);
            ranges.add(Range.closedOpen(numbers.get(i) * 3, numbers.get(i) * 3 + i % 7));
            graph.putEdge(numbers.get(i) % 30, numbers.get(i + 60) % 30);
        }
        print(ImmutableSortedMultiset.copyOf(counts).descendingMultiset(), ranges.complement());
        print(Graphs.hasCycle(graph), Graphs.transitiveClosure(graph).edges().size());
        print(Multimaps.index(numbers, n -> n % 5), Sets.combinations(counts.elementSet().headSet(8), 3).size());
        print(MinMaxPriorityQueue.maximumSize(20).create(numbers).pollLast());
    }

    private static void text(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        print(Splitter.on(',').trimResults(CharMatcher.anyOf("[ ]")).limit(40).splitToList(text).subList(0, 39));
        print(Hashing.murmur3_128().hashBytes(bytes), Hashing.sipHash24().hashBytes(bytes));
        print(Hashing.farmHashFingerprint64().hashBytes(
                BaseEncoding.base32().decode(BaseEncoding.base32().encode(bytes))));
        print(CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, "pausesAtEveryCall"));
        print(MediaType.parse("text/html; charset=\"utf-8\""),
                InetAddresses.toAddrString(InetAddresses.forString("1:0::2")));
    }

    private static void failures(List<Integer> numbers) throws ExecutionException {
        LoadingCache<Integer, Integer> cache =
                CacheBuilder.newBuilder().maximumSize(16).recordStats().build(CacheLoader.from(n -> 600 / (n % 7)));
        long sum = 0;
        for (int number : numbers) {
            try {
                sum += cache.getUnchecked(number);
            } catch (RuntimeException e) {
                sum -= e.getCause().getClass().getName().length();
            }
        }
        print(sum, cache.stats().hitCount(), cache.stats().evictionCount(), InetAddresses.isInetAddress("1.2.3.400"));
        print(Futures.getDone(
                Futures.catching(Futures.<String>immediateFailedFuture(new IllegalStateException("failed")),
                        IllegalStateException.class, Throwable::getMessage, MoreExecutors.directExecutor())));
    }

    private static void print(Object... values) {
        for (Object value : values) {
            System.out.println(value);
        }
    }
}
