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

    final Link link;
    /** How many calls of any kind come before it in the method. */
    int call;
    /** Which of the method's calls to this callee it is, from 1. */
    int occurrence;
    /** What it saves as {@code State.pc}. */
    int number;
    /** Null if the method saves no state. */
    StateClass state;
    Variable[] variables;
    /** Its part of the stored form, once that has been needed. */
    volatile byte[] stored;

    Site(Link link) {
        this.link = link;
    }

    boolean savesReceiver() {
        return link.callee.kind == Kind.VIRTUAL || link.callee.kind == Kind.EXACT;
    }
}
