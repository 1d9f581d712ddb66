package kilim.internal.save;

import java.io.StreamCorruptedException;
import java.util.Arrays;
import kilim.State;

/**
 * A pausing call as the stored form describes it: in terms of the original code, and of nothing that the weaver chose.
 */
final class Place {
    static final int UNKNOWN = -1;

    private static final int DIGEST_BYTES = 3;
    private static final int CALLEE_BYTES = 2;

    final String className;
    final String method;
    final int digest;
    final int hash;
    final int call;
    final int calleeDigest;
    final int occurrence;
    /** Both are {@link #UNKNOWN} in form 1, whose occurrence counts each copy of a finally block. */
    final int exit;
    final int line;
    /** For each variable. A name may be empty. */
    final int[] places;
    final char[] types;
    final String[] names;
    /** The values of the frame that was read last. */
    final Values values;
    /** What its names meant in that frame. */
    Twin twin;

    /** The values of a frame, and the site that they are for. */
    static final class Values {
        final long[] numbers;
        final Object[] objects;
        /** For each object: whether its class was known not to have the name in the table. */
        final boolean[] isRenamed;
        /** For each object: whether the last state has it already. Recursion tends to pass the same ones down. */
        final boolean[] isInLast;
        /** The state that was last made for the site, or null. */
        State last;
        Site site;
        /** Where each of the site's variables is among these, or -1 if the code gives it. */
        int[] sources;

        Values(int count) {
            numbers = new long[count];
            objects = new Object[count];
            isRenamed = new boolean[count];
            isInLast = new boolean[count];
        }
    }

    Place(String className, ByteReader in, int version) throws StreamCorruptedException {
        this.className = className;
        method = in.text();
        digest = (int) in.fixed(DIGEST_BYTES);
        hash = (int) in.fixed(Integer.BYTES);
        call = in.number();
        calleeDigest = (int) in.fixed(CALLEE_BYTES);
        occurrence = in.number();
        exit = version == 1 ? UNKNOWN : in.number();
        line = version == 1 ? UNKNOWN : in.number();
        int count = in.count();
        places = new int[count];
        types = new char[count];
        names = new String[count];
        values = new Values(count);
        for (int i = 0; i < count; i++) {
            places[i] = in.number();
            types[i] = (char) in.u1();
            names[i] = in.text();
            if (Variable.TYPES.indexOf(types[i]) < 0) {
                throw ByteReader.damaged("a variable has no type");
            }
        }
    }

    /** The bytes that the constructor reads. */
    static byte[] describe(Site site) {
        byte[] known = site.stored;
        if (known != null) {
            return known;
        }
        ByteWriter out = new ByteWriter();
        out.text(site.twin.name);
        out.fixed(site.twin.digest, DIGEST_BYTES);
        out.fixed(site.twin.hash, Integer.BYTES);
        out.number(site.call);
        out.fixed(site.link.callee.digest, CALLEE_BYTES);
        out.number(site.occurrence);
        out.number(site.exit);
        out.number(site.line);
        out.number(Arrays.stream(site.variables).filter(variable -> variable.isStored).count());
        for (Variable variable : site.variables) {
            if (variable.isStored) {
                out.number(variable.place);
                out.u1(variable.value.type);
                out.text(variable.value.name == null ? "" : variable.value.name);
            }
        }
        known = out.toArray();
        site.stored = known;
        return known;
    }

    /** Matches its variables to those of a site in unchanged code. */
    void bind(Site found) throws StreamCorruptedException {
        int[] sources = new int[found.variables.length];
        int next = 0;
        for (int i = 0; i < sources.length; i++) {
            Variable variable = found.variables[i];
            sources[i] = -1;
            if (variable.isKnown()) {
                continue;
            }
            int start = next;
            while (next < places.length && places[next] != variable.place) {
                next++;
            }
            if (next == places.length && variable.value.origin == Variable.Origin.LOOP) {
                next = start; // form 1 lacks an iterator that is kept only for its entry's sake
                continue;
            }
            if (next == places.length || Variable.kindOf(types[next]) != variable.value.kind) {
                throw ByteReader.damaged(this + " lacks " + variable);
            }
            sources[i] = next;
        }
        values.site = found;
        values.sources = sources;
        values.last = null;
        Arrays.fill(values.isInLast, false);
    }

    /** Where its twin has the same call, if the code has not changed. */
    Object location() {
        Site site = twin.isAt(hash) ? twin.siteAt(call) : null;
        return site == null ? this : site.location();
    }

    @Override
    public String toString() {
        return className + "." + method;
    }
}
