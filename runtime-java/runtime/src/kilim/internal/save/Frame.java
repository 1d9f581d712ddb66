package kilim.internal.save;

import java.util.LinkedHashMap;
import java.util.Map;
import kilim.State;
import kilim.internal.frames.PausedStack;

/** One paused call of a method. */
public final class Frame {
    final int piece;
    /** Its position in the piece, from the outermost. */
    final int level;
    /** Each of these is null if it is unknown, or if there is none. */
    Twin twin;
    Site site;
    State state;
    Object self;

    Frame(int piece, int level) {
        this.piece = piece;
        this.level = level;
    }

    /** The live variables that have names, in the order of their slots. */
    public Map<String, Object> variables() {
        Map<String, Object> all = new LinkedHashMap<>();
        if (site == null) {
            return all;
        }
        if (self != null) {
            all.put("this", self);
        }
        for (Variable variable : site.variables) {
            Variable.Value value = variable.value;
            if (value.name != null) {
                all.put(value.name,
                        value.kind == Variable.OBJECT ? object(variable) : Variable.box(value.type, number(variable)));
            }
        }
        return all;
    }

    Object object(Variable variable) {
        return variable.value.isInField ? site.state.getObject(state, variable.field)
                                        : variable.knownObject(twin.owner, self);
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

    StackTraceElement location(PausedStack pieces) {
        StackTraceElement[] trace = pieces.trace(piece);
        return trace[trace.length - 1 - level];
    }
}
