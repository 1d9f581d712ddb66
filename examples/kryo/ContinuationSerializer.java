import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.io.ObjectStreamException;
import kilim.Continuation;
import kilim.SavedStack;

/** Makes Kryo write or copy a continuation's fields, and then its stack. */
public class ContinuationSerializer extends FieldSerializer<Continuation> {
    public ContinuationSerializer(Kryo kryo, Class<?> type) {
        super(kryo, type, withoutTransients());
    }

    /** The running stack is in transient fields, which Kryo would otherwise copy. */
    private static FieldSerializerConfig withoutTransients() {
        FieldSerializerConfig config = new FieldSerializerConfig();
        config.setCopyTransient(false);
        return config;
    }

    public static Kryo newKryo() {
        Kryo kryo = new Kryo();
        kryo.setRegistrationRequired(false);
        kryo.setReferences(true); // frames share objects
        kryo.addDefaultSerializer(Continuation.class, ContinuationSerializer.class);
        return kryo;
    }

    @Override
    public void write(Kryo kryo, Output output, Continuation continuation) {
        super.write(kryo, output, continuation);
        try {
            kryo.writeObject(output, continuation.saveStack());
        } catch (ObjectStreamException refusal) {
            throw new KryoException(refusal);
        }
    }

    @Override
    public Continuation read(Kryo kryo, Input input, Class<? extends Continuation> type) {
        Continuation continuation = super.read(kryo, input, type);
        try {
            continuation.restoreStack(kryo.readObject(input, SavedStack.class));
        } catch (ObjectStreamException refusal) {
            throw new KryoException(refusal);
        }
        return continuation;
    }

    /** Kryo knows the copy before it meets the frames, so they may lead back to it through the rest of the world. */
    @Override
    public Continuation copy(Kryo kryo, Continuation original) {
        Continuation copy = super.copy(kryo, original);
        try {
            copy.restoreStack(kryo.copy(original.saveStack()));
        } catch (ObjectStreamException refusal) {
            throw new KryoException(refusal);
        }
        return copy;
    }
}
