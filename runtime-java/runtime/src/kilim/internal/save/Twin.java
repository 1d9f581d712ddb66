package kilim.internal.save;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import kilim.State;
import kilim.internal.reflect.Receivers;

/** The woven form of a pausable method. */
final class Twin {
    static final int DIGEST_BITS = 24;

    final Class<?> owner;
    final String name;
    /** Of the name and the plain form's descriptor. */
    final int digest;
    final int modifiers;
    /** Null unless the runtime pauses in it. */
    final Leaf leaf;
    private final ClassTable table;
    private volatile Code code;

    /** What the table says of its original code. */
    static final class Code {
        final int hash;
        final boolean savesState;
        /** In the code's order. */
        final Site[] sites;
        private final Site[] byNumber;
        private final int[] calls;

        Code(int hash, boolean savesState, Site[] sites) {
            this.hash = hash;
            this.savesState = savesState;
            this.sites = sites;
            byNumber = new Site[sites.length];
            calls = new int[sites.length];
            for (int i = 0; i < sites.length; i++) {
                byNumber[sites[i].number] = sites[i];
                calls[i] = sites[i].call;
            }
        }

        /** Null if this method cannot have saved the state. */
        Site siteOf(State state) {
            Site site = state.pc >= 0 && state.pc < byNumber.length ? byNumber[state.pc] : null;
            return site != null && site.state.fits(state) ? site : null;
        }

        /** Null if that call does not pause. */
        Site siteAt(int call) {
            int index = Arrays.binarySearch(calls, call);
            return index < 0 ? null : sites[index];
        }
    }

    Twin(ClassTable table, Method method) {
        this.table = table;
        owner = table.type;
        name = method.getName();
        modifiers = method.getModifiers();
        Class<?>[] parameters = method.getParameterTypes();
        StringBuilder signature = new StringBuilder(name).append('(');
        for (int i = 0; i < parameters.length - 1; i++) {
            signature.append(descriptorOf(parameters[i]));
        }
        digest = digestOf(signature.append(')').append(descriptorOf(method.getReturnType())).toString());
        leaf = Leaf.of(owner, digest);
    }

    /** Takes a name and a descriptor, with dots or with slashes. */
    static int digestOf(String signature) {
        return TableBits.digest(signature.replace('/', '.'), DIGEST_BITS);
    }

    /** What a site that names the method knows of a digest. */
    static int shortened(int digest) {
        return digest >>> DIGEST_BITS - Site.Callee.DIGEST_BITS;
    }

    /** Null if the method never pauses, was written by hand, or has no table. */
    Code code() {
        if (code == null) {
            code = table.codeOf(digest);
        }
        return code;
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

    private static String descriptorOf(Class<?> type) {
        if (type == void.class || type.isArray()) {
            return type.isArray() ? type.getName() : "V";
        }
        return Array.newInstance(type, 0).getClass().getName().substring(1);
    }
}
