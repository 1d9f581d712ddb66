package kilim.internal.save;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What a record of releases has left in one class: see weaver/carry/carried.h. It never changes once it is read. */
final class Releases {
    private static final String NAME = ClassTable.NAME + "Carried";

    /** By the digest of today's method and an old hash, and then by the old call. */
    private final Map<Long, Map<Integer, Pause>> versions = new HashMap<>();
    /** By the old name and the digest of its class and descriptor. */
    private final Map<String, Lambda> lambdas = new HashMap<>();
    /** The old and the new hash of each anonymous class that has been edited. */
    private final Set<Long> bodies = new HashSet<>();

    /** Where an old pause goes on. */
    static final class Pause {
        int call;
        /** The old place of each variable that has moved, by its new place. It is -1 if the save lacks it. */
        final Map<Integer, Integer> sources = new HashMap<>();
    }

    /** What an old lambda has become. */
    static final class Lambda {
        String name;
        String descriptor;
        int kind;
        /** For each value that it captures, the position among the old ones. */
        int[] captures;
    }

    private Releases(String text) {
        TableBits in = new TableBits(text);
        while (text != null && in.flag()) {
            readVersion(in);
        }
        while (text != null && in.flag()) {
            readLambda(in);
        }
        while (text != null && in.flag()) {
            bodies.add(keyOf(in.bits(Integer.SIZE), in.bits(Integer.SIZE)));
        }
    }

    static Releases of(ClassTable table) {
        Releases known = table.releases;
        if (known == null) {
            known = new Releases(table.absence == null ? ClassTable.constant(table.type, NAME) : null);
            table.releases = known;
        }
        return known;
    }

    /** The pauses that are carried from that version of the method, or null if the record has none with the hash. */
    Map<Integer, Pause> find(Twin twin, int hash) {
        return versions.get(keyOf(twin.digest, hash));
    }

    /** Null unless the record gives it another target. */
    Lambda find(String owner, String name, String plainDescriptor) {
        return lambdas.get(name + Twin.digestOf(owner + plainDescriptor));
    }

    boolean carriesBody(int oldHash, int newHash) {
        return bodies.contains(keyOf(oldHash, newHash));
    }

    private static long keyOf(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    /** Versions that only a deep hash tells apart share their shallow one, and form 1 is of the oldest. */
    private void readVersion(TableBits in) {
        int digest = in.bits(Twin.DIGEST_BITS);
        Map<Integer, Pause> pauses =
                versions.computeIfAbsent(keyOf(digest, in.bits(Integer.SIZE)), any -> new HashMap<>());
        if (in.flag()) {
            versions.putIfAbsent(keyOf(digest, in.bits(Integer.SIZE)), pauses);
        }
        while (in.flag()) {
            Pause pause = new Pause();
            pauses.put(in.number(), pause);
            pause.call = in.number();
            while (in.flag()) {
                int place = in.number();
                pause.sources.put(place, place + in.signed());
            }
        }
    }

    private void readLambda(TableBits in) {
        Lambda lambda = new Lambda();
        lambdas.putIfAbsent(in.text() + in.bits(Twin.DIGEST_BITS), lambda);
        lambda.name = in.text();
        lambda.descriptor = in.text();
        lambda.kind = in.number();
        lambda.captures = new int[in.number()];
        for (int i = 0; i < lambda.captures.length; i++) {
            lambda.captures[i] = in.number();
        }
    }
}
