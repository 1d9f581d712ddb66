package random;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.List;

/** One version of a program, woven and loaded, with a whole run for each input and a save from each pause. */
final class Deployment {
    record Save(int input, int eventsBefore, byte[] bytes) {}

    final List<List<Event>> runs = new ArrayList<>();
    final List<Save> saves = new ArrayList<>();
    private final Listing listing;
    private final ClassLoader loader;

    Deployment(String name, Listing listing, ClassLoader loader) throws Exception {
        this.listing = listing;
        this.loader = loader;
        Class<?> type = loader.loadClass(Listing.PACKAGE + "." + name);
        for (int input = 0; input < Workflow.INPUTS; input++) {
            Workflow flow = (Workflow) type.getConstructor().newInstance();
            flow.begin(input);
            Workflow.EFFECTS.clear();
            while (flow.advance()) {
                saves.add(new Save(input, Workflow.EFFECTS.size(), write(flow)));
            }
            runs.add(events());
        }
    }

    Workflow read(byte[] bytes) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return Class.forName(type.getName(), false, loader);
            }
        }) {
            return (Workflow) in.readObject();
        }
    }

    /** Runs a restored one to its end. It is saved and restored again after so many more pauses, which may be none. */
    List<Event> finish(Workflow restored, int pausesToNextSave) throws Exception {
        Workflow.EFFECTS.clear();
        Workflow flow = restored;
        int pauses = 0;
        do {
            flow = pauses++ == pausesToNextSave ? read(write(flow)) : flow;
        } while (flow.advance());
        return events();
    }

    private static byte[] write(Workflow flow) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(flow);
        }
        return bytes.toByteArray();
    }

    private List<Event> events() {
        return Workflow.EFFECTS.stream().map(effect -> Event.of(effect, listing)).toList();
    }
}
