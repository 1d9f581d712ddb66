package kilim.internal.save;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses a class's table. weaver/saving/tables.h and variables.h describe it. */
final class SiteReader {
    static final int CLASS_DIGEST_BITS = 10;
    private static final int EXIT_BITS = 16;

    /** For each kind of twin that the weaver tells apart. */
    private final int[] modifiers = {Modifier.STATIC, Modifier.PRIVATE, 0, Modifier.PUBLIC};
    private final ClassTable table;
    private final TableBits in;
    private final List<Site.Callee> callees = new ArrayList<>();
    private final List<StateClass> states = new ArrayList<>();
    private final List<Variable.Value> values = new ArrayList<>();

    private int line;

    private SiteReader(ClassTable table, String text) {
        this.table = table;
        this.in = new TableBits(text);
    }

    /** Fills in the table. */
    static void read(ClassTable table, String text) {
        new SiteReader(table, text).readAll();
    }

    private void readAll() {
        table.digest = in.bits(CLASS_DIGEST_BITS);
        while (in.flag()) {
            readCode(readTwin());
        }
        while (in.flag()) {
            readTwin();
        }
        String suffix = in.flag() ? ".java" : "";
        String sourceFile = in.text() + suffix;
        table.sourceFile = sourceFile.isEmpty() ? null : sourceFile;
        table.references = new String[in.number()];
        for (int i = 0; i < table.references.length; i++) {
            table.references[i] = in.text().replace('/', '.');
        }
    }

    private Twin readTwin() {
        Twin twin = new Twin(table.type, table.digest, in.bits(Twin.DIGEST_BITS), modifiers[in.bits(2)]);
        table.byDigest.put(twin.digest, twin);
        return twin;
    }

    private void readCode(Twin twin) {
        twin.table = table;
        twin.name = in.text();
        twin.hash = in.bits(Integer.SIZE);
        twin.shallowHash = in.flag() ? in.bits(Integer.SIZE) : twin.hash;
        twin.sites = new Site[in.number() + 1];
        table.pausing.add(twin);
        table.sites.addAll(Arrays.asList(twin.sites));
        for (int i = 0; i < twin.sites.length; i++) {
            Site last = i == 0 ? null : twin.sites[i - 1];
            int call = in.number() + (last == null ? 0 : last.call + 1);
            Site site = new Site(twin, new Link(table.type, in.mention(callees, this::readCallee)));
            site.call = call;
            line += in.signed();
            site.line = line;
            site.number = in.signed() + (last == null ? -table.sites.size() : last.number + 1);
            site.state = in.mention(states, this::readState);
            site.variables = readVariables(last == null ? new Variable[0] : last.variables);
            readFields(site);
            site.statics = readStatics();
            twin.sites[i] = site;
            table.sites.set(~site.number, site);
        }
        readCopies(twin.sites);
    }

    private void readCopies(Site[] sites) {
        int[] toLast = new int[sites.length];
        while (in.flag()) {
            int position = in.number();
            toLast[position] = in.number();
            sites[position].exit = in.bits(EXIT_BITS);
        }
        Map<Integer, Integer> occurrences = new HashMap<>();
        for (int i = 0; i < sites.length; i++) {
            sites[i].occurrence = toLast[i] == 0 ? occurrences.merge(sites[i].link.callee.digest, 1, Integer::sum) : 0;
        }
        for (int i = 0; i < sites.length; i++) {
            sites[i].occurrence = sites[i + toLast[i]].occurrence;
        }
    }

    private int[] readStatics() {
        int[] statics = {};
        while (in.flag()) {
            statics = Arrays.copyOf(statics, statics.length + 1);
            statics[statics.length - 1] = in.number();
        }
        return statics;
    }

    private Site.Callee readCallee() {
        Site.Callee callee = new Site.Callee();
        callee.digest = in.bits(Site.Callee.DIGEST_BITS);
        callee.kind = Site.Kind.values()[in.number()];
        if (!callee.isVirtual()) {
            callee.classDigest = in.flag() ? table.digest : in.bits(CLASS_DIGEST_BITS);
        }
        return callee;
    }

    private StateClass readState() {
        int[] counts = new int[Variable.KINDS];
        for (int kind = 0; kind < counts.length; kind++) {
            counts[kind] = in.number();
        }
        return new StateClass(counts, table, in.flag() ? in.number() : StateClass.SHIPPED);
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
        all.sort((a, b) -> a.isOnStack() == b.isOnStack() ? a.place - b.place : a.isOnStack() ? 1 : -1);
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
        } else if (value.origin == Variable.Origin.STRING) {
            value.text = in.text().intern();
        } else if (value.origin == Variable.Origin.CLASS || value.origin == Variable.Origin.TEMPORARY) {
            value.number = in.number();
        } else if (value.origin == Variable.Origin.UNKNOWN && value.kind == Variable.OBJECT && in.flag()) {
            value.classDigest = in.bits(CLASS_DIGEST_BITS);
        }
        return value;
    }

    private void readFields(Site site) {
        int[] expected = new int[Variable.KINDS];
        Boolean isRegular = null;
        Map<Integer, Variable> objects = new LinkedHashMap<>();
        for (Variable variable : site.variables) {
            if (variable.value.isInField) {
                isRegular = isRegular == null ? in.flag() : isRegular;
                int kind = variable.value.kind;
                int position = expected[kind] + (isRegular ? 0 : in.signed());
                expected[kind] = Math.max(expected[kind], position + 1);
                variable.field = site.state.firstField(kind) + position;
                if (kind == Variable.OBJECT) {
                    objects.putIfAbsent(variable.field, variable);
                }
                site.hasIterators |= variable.isIterator();
            }
        }
        site.objects = objects.values().toArray(new Variable[0]);
    }
}
