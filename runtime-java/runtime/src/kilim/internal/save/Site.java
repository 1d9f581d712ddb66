package kilim.internal.save;

/** One pausing call in a method's original code. */
final class Site {
    /** How it calls. A receiver other than {@code this} is the last variable. The weaver has the same list. */
    enum Kind { VIRTUAL, VIRTUAL_ON_THIS, STATIC, EXACT_ON_THIS, EXACT }

    /** What the table says of the method that it names. Many sites share one. */
    static final class Callee {
        static final int DIGEST_BITS = 14;

        int digest;
        Kind kind;
        /** For a call that is not virtual, the digest of the class that declares the method. */
        int classDigest;

        boolean isVirtual() {
            return kind == Kind.VIRTUAL || kind == Kind.VIRTUAL_ON_THIS;
        }
    }

    final Twin twin;
    final Link link;
    int line;
    /** How many calls of any kind come before it in the method. */
    int call;
    /** Which of the source's calls to this callee it is, from 1. The copies of a finally block count as one. */
    int occurrence;
    /** A digest of the way out on which its copy lies, or 0: see weaver/saving/finally_copies.h. */
    int exit;
    /** What it saves as {@code State.pc}. */
    int number;
    StateClass state;
    Variable[] variables;
    /** Those of them that are objects, one for each field. */
    Variable[] objects;
    /** Whether any of those is an iterator that the method made. */
    boolean hasIterators;
    /** The static fields that its values and arguments came from, as {@link Statics} reads them. */
    int[] statics;
    /** Its part of the stored form, once that has been needed. */
    volatile byte[] stored;

    private volatile StackTraceElement location;

    Site(Twin twin, Link link) {
        this.twin = twin;
        this.link = link;
    }

    StackTraceElement location() {
        StackTraceElement known = location;
        if (known == null) {
            known = new StackTraceElement(twin.owner.getName(), twin.name, twin.table.sourceFile, line > 0 ? line : -1);
            location = known;
        }
        return known;
    }

    /** Names one of its variables, and says where it is. */
    String describe(Variable variable) {
        return (isReceiver(variable) ? "the receiver of the call" : variable) + " at " + location();
    }

    boolean isReceiver(Variable variable) {
        return savesReceiver() && variable == variables[variables.length - 1];
    }

    boolean savesReceiver() {
        return link.callee.kind == Kind.VIRTUAL || link.callee.kind == Kind.EXACT;
    }
}
