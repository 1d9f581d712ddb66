package kilim.internal.save;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import kilim.internal.reflect.Receivers;

/** The woven form of a pausable method. Its digests are of the names that it had when it was woven. */
final class Twin {
    static final int DIGEST_BITS = 24;

    final Class<?> owner;
    final int ownerDigest;
    /** Of the name and the plain form's descriptor. */
    final int digest;
    final int modifiers;

    // The rest is set only if it can pause.
    ClassTable table;
    String name;
    /** Of its original code, and the same as a save in form 1 has it: see weaver/saving/code_hash.h. */
    int hash;
    int shallowHash;
    /** In the code's order. */
    Site[] sites;

    Twin(Class<?> owner, int ownerDigest, int digest, int modifiers) {
        this.owner = owner;
        this.ownerDigest = ownerDigest;
        this.digest = digest;
        this.modifiers = modifiers;
    }

    /** Takes a name and a descriptor, with dots or with slashes. */
    static int digestOf(String signature) {
        return TableBits.digest(signature.replace('/', '.'), DIGEST_BITS);
    }

    static int digestOf(Method twin) {
        Class<?>[] plain = Arrays.copyOf(twin.getParameterTypes(), twin.getParameterCount() - 1);
        return digestOf(twin.getName() + MethodType.methodType(twin.getReturnType(), plain).toMethodDescriptorString());
    }

    /** What a site that names the method knows of a digest. */
    static int shortened(int digest) {
        return digest >>> DIGEST_BITS - Site.Callee.DIGEST_BITS;
    }

    /** Whether a save with this hash is of the code that it has now. */
    boolean isAt(int savedHash) {
        return savedHash == hash || savedHash == shallowHash && Releases.of(table).find(this, savedHash) == null;
    }

    /** Null if that call does not pause. */
    Site siteAt(int call) {
        for (Site site : sites) {
            if (site.call == call) {
                return site;
            }
        }
        return null;
    }

    boolean isStatic() {
        return Modifier.isStatic(modifiers);
    }

    boolean isVirtual() {
        return Receivers.isVirtual(modifiers);
    }

    @Override
    public String toString() {
        return owner.getName() + "." + name;
    }
}
