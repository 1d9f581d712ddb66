package kilim.internal.save;

import java.util.LinkedHashMap;
import java.util.Map;
import kilim.State;

/** One paused call of a method. */
public final class Frame {
    final Site site;
    final State state;
    /** Null if the method is static, or that is unknown. */
    final Object self;

    Frame(Site site, State state, Object self) {
        this.site = site;
        this.state = state;
        this.self = self;
    }

    /** The method, and the line of the call that it is paused in. */
    public StackTraceElement location() {
        return site.location();
    }

    /** The live variables that have names, in the order of their slots. */
    public Map<String, Object> variables() {
        Map<String, Object> all = new LinkedHashMap<>();
        if (self != null) {
            all.put("this", self);
        }
        for (Variable variable : site.variables) {
            Variable.Value value = variable.value;
            if (value.name != null) {
                Object shown =
                        value.kind == Variable.OBJECT ? object(variable) : Variable.box(value.type, number(variable));
                all.put(value.name, shown instanceof Loop ? ((Loop) shown).iterator() : shown);
            }
        }
        return all;
    }

    Object object(Variable variable) {
        return variable.value.isInField ? site.state.getObject(state, variable.field)
                                        : variable.knownObject(site.twin.table, self);
    }

    long number(Variable variable) {
        return variable.value.isInField ? site.state.getNumber(state, variable.field, variable.value.kind)
                                        : variable.value.number;
    }

    /** The receiver of its call. */
    Object receiver() {
        if (site.savesReceiver()) {
            return object(site.variables[site.variables.length - 1]);
        }
        return site.link.callee.kind == Site.Kind.STATIC ? null : self;
    }
}
