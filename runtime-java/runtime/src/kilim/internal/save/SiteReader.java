package kilim.internal.save;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parses a class's table. weaver/saving/tables.h and variables.h describe it. */
final class SiteReader {
    static final int CLASS_DIGEST_BITS = 10;

    private static final Comparator<Variable> IN_SLOT_ORDER =
            Comparator.comparing(Variable::isOnStack).thenComparingInt(variable -> variable.place);

    private final Class<?> owner;
    private final TableBits in;
    private final List<Site.Callee> callees = new ArrayList<>();
    private final List<StateClass> states = new ArrayList<>();
    private final List<Variable.Value> values = new ArrayList<>();

    private SiteReader(Class<?> owner, String table) {
        this.owner = owner;
        this.in = new TableBits(table);
    }

    /** Each method's code, by its digest. Two methods that have the same one are both left out. */
    static Map<Integer, Twin.Code> read(Class<?> owner, String table) {
        SiteReader reader = new SiteReader(owner, table);
        Map<Integer, Twin.Code> methods = new HashMap<>();
        while (!table.isEmpty() && reader.in.flag()) {
            int digest = reader.in.bits(Twin.DIGEST_BITS);
            Twin.Code code = reader.readCode();
            methods.put(digest, methods.containsKey(digest) ? null : code);
        }
        return methods;
    }

    private Twin.Code readCode() {
        int hash = in.bits(Integer.SIZE);
        boolean savesState = in.flag();
        Site[] sites = new Site[in.number() + 1];
        Map<Integer, Integer> occurrences = new HashMap<>();
        for (int i = 0; i < sites.length; i++) {
            Site last = i == 0 ? null : sites[i - 1];
            int call = in.number() + (last == null ? 0 : last.call + 1);
            Site site = new Site(new Link(owner, in.mention(callees, this::readCallee)));
            site.call = call;
            site.occurrence = occurrences.merge(site.link.callee.digest, 1, Integer::sum);
            if (savesState) {
                site.number = in.signed() + (last == null ? 0 : last.number + 1);
                site.state = in.mention(states, this::readState);
            }
            site.variables = readVariables(last == null ? new Variable[0] : last.variables);
            readFields(site);
            sites[i] = site;
        }
        return new Twin.Code(hash, savesState, sites);
    }

    private Site.Callee readCallee() {
        Site.Callee callee = new Site.Callee();
        callee.digest = in.bits(Site.Callee.DIGEST_BITS);
        callee.kind = Site.Kind.values()[in.number()];
        if (!callee.isVirtual()) {
            callee.classDigest =
                    in.flag() ? TableBits.digest(owner.getName(), CLASS_DIGEST_BITS) : in.bits(CLASS_DIGEST_BITS);
        }
        return callee;
    }

    private StateClass readState() {
        int[] counts = new int[Variable.KINDS];
        for (int kind = 0; kind < counts.length; kind++) {
            counts[kind] = in.number();
        }
        return new StateClass(counts, owner, in.flag() ? in.text() : null);
    }

    private Variable[] readVariables(Variable[] last) {
        List<Variable> all = new ArrayList<>();
        boolean allStay = last.length == 0 || in.flag();
        for (Variable variable : last) {
            if (allStay || in.flag()) {
                all.add(new Variable(variable.place, variable.value));
            }
        }
        for (int count = in.number(); count > 0; count--) {
            all.add(new Variable(in.bits(1) + 2 * in.number(), in.mention(values, this::readValue)));
        }
        all.sort(IN_SLOT_ORDER);
        return all.toArray(new Variable[0]);
    }

    private Variable.Value readValue() {
        Variable.Value value = new Variable.Value();
        value.type = Variable.TYPES.charAt(in.number());
        value.kind = Variable.kindOf(value.type);
        value.isInField = in.flag();
        value.name = in.flag() ? in.text() : null;
        value.origin = Variable.Origin.values()[in.number()];
        if (value.origin == Variable.Origin.NUMBER) {
            value.number = in.flag() ? in.signed()
                                     : Integer.toUnsignedLong(in.bits(Integer.SIZE))
                                               | (long) in.bits(Integer.SIZE) << Integer.SIZE;
        } else if (value.origin == Variable.Origin.STRING || value.origin == Variable.Origin.CLASS) {
            value.text = in.text().intern();
        } else if (value.origin == Variable.Origin.UNKNOWN && value.kind == Variable.OBJECT && in.flag()) {
            value.classDigest = in.bits(CLASS_DIGEST_BITS);
        }
        return value;
    }

    private void readFields(Site site) {
        int[] expected = new int[Variable.KINDS];
        Boolean isRegular = null;
        for (Variable variable : site.variables) {
            if (variable.value.isInField) {
                isRegular = isRegular == null ? in.flag() : isRegular;
                int kind = variable.value.kind;
                int position = expected[kind] + (isRegular ? 0 : in.signed());
                expected[kind] = Math.max(expected[kind], position + 1);
                variable.field = site.state.firstField(kind) + position;
            }
        }
    }
}
