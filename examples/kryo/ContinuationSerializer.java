import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory.FieldSerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import com.esotericsoftware.kryo.serializers.RecordSerializer;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import java.io.ObjectStreamException;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import kilim.Continuation;
import kilim.SavedStack;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Makes Kryo write or copy a continuation's fields, and then its stack. */
public class ContinuationSerializer extends FieldSerializer<Continuation> {
    public ContinuationSerializer(Kryo kryo, Class<?> type) {
        super(kryo, type, withoutTransients());
    }

    /** The running stack is in transient fields, which Kryo would otherwise copy. */
    private static FieldSerializerConfig withoutTransients() {
        FieldSerializerConfig config = withCaptures();
        config.setCopyTransient(false);
        return config;
    }

    /** Kryo would otherwise leave out what an inner object has captured. */
    private static FieldSerializerConfig withCaptures() {
        FieldSerializerConfig config = new FieldSerializerConfig();
        config.setIgnoreSyntheticFields(false);
        return config;
    }

    public static Kryo newKryo() {
        Kryo kryo = new CopyingOnce();
        kryo.setRegistrationRequired(false);
        kryo.setReferences(true); // frames share objects
        kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
        kryo.setDefaultSerializer(new FieldSerializerFactory(withCaptures()));
        kryo.addDefaultSerializer(Continuation.class, ContinuationSerializer.class);
        kryo.register(ClosureSerializer.Closure.class, new Lambdas());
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

    /** Kryo shares records, and forgets that it has copied a map, so a loop and the world would each get their own. */
    @SuppressWarnings({"rawtypes", "unchecked"})
    private static final class CopyingOnce extends Kryo {
        private final Serializer<Object> remembering = new Serializer<Object>() {
            @Override
            public Object copy(Kryo kryo, Object original) {
                Serializer usual = getSerializer(original.getClass());
                if (!(usual instanceof MapSerializer) || usual.isImmutable() || isFixedMap(original)) {
                    Object copy = usual instanceof RecordSerializer ? copyRecord(original) : usual.copy(kryo, original);
                    Object first = getOriginalToCopyMap().get(original); // a cycle may have led back to it
                    getOriginalToCopyMap().put(original, first != null ? first : copy);
                    return first != null ? first : copy;
                }
                Map<Object, Object> copy = (Map) copyShallow(original); // its values may lead back to it
                copy.clear();
                ((Map<?, ?>) original).forEach((key, value) -> copy.put(kryo.copy(key), kryo.copy(value)));
                return copy;
            }

            @Override
            public void write(Kryo kryo, Output output, Object object) {
                kryo.writeObject(output, object);
            }

            @Override
            public Object read(Kryo kryo, Input input, Class<?> type) {
                return kryo.readObject(input, type);
            }
        };

        @Override
        public <T> T copy(T object) {
            return copy(object, remembering);
        }

        private Object copyRecord(Object original) {
            List<Class<?>> types = new ArrayList<>();
            List<Object> values = new ArrayList<>();
            try {
                for (Field field : original.getClass().getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        types.add(field.getType());
                        values.add(copy(field.get(original)));
                    }
                }
                Constructor<?> make = original.getClass().getDeclaredConstructor(types.toArray(new Class<?>[ 0 ]));
                make.setAccessible(true);
                return make.newInstance(values.toArray());
            } catch (ReflectiveOperationException failure) {
                throw new KryoException("cannot copy " + original.getClass(), failure);
            }
        }

        private static boolean isFixedMap(Object map) {
            return map.getClass().getName().startsWith("java.util.ImmutableCollections");
        }
    }

    /** Serialisable lambdas. A copy by Kryo's own serialiser for them would share what they have captured. */
    private static final class Lambdas extends Serializer<Object> {
        @Override
        public void write(Kryo kryo, Output output, Object lambda) {
            kryo.writeObject(output, partsOf(lambda));
        }

        @Override
        public Object read(Kryo kryo, Input input, Class<?> type) {
            return make(kryo, kryo.readObject(input, Object[].class));
        }

        @Override
        public Object copy(Kryo kryo, Object lambda) {
            return make(kryo, kryo.copy(partsOf(lambda)));
        }

        private static Object[] partsOf(Object lambda) {
            try {
                Method describe = lambda.getClass().getDeclaredMethod("writeReplace");
                describe.setAccessible(true);
                SerializedLambda it = (SerializedLambda) describe.invoke(lambda);
                String[] names = {it.getCapturingClass(), it.getFunctionalInterfaceClass(),
                        it.getFunctionalInterfaceMethodName(), it.getFunctionalInterfaceMethodSignature(),
                        it.getImplClass(), it.getImplMethodName(), it.getImplMethodSignature(),
                        it.getInstantiatedMethodType()};
                Object[] captured = new Object[it.getCapturedArgCount()];
                Arrays.setAll(captured, it::getCapturedArg);
                return new Object[] {String.join(" ", names), it.getImplMethodKind(), captured};
            } catch (ReflectiveOperationException failure) {
                throw new KryoException("the interface of " + lambda + " must extend Serializable", failure);
            }
        }

        private static Object make(Kryo kryo, Object[] parts) {
            String[] names = ((String) parts[0]).split(" ");
            try {
                Class<?> owner = kryo.getClassLoader().loadClass(names[0].replace('/', '.'));
                Method make = owner.getDeclaredMethod("$deserializeLambda$", SerializedLambda.class);
                make.setAccessible(true);
                return make.invoke(null, new SerializedLambda(owner, names[1], names[2], names[3], (int) parts[1],
                                                 names[4], names[5], names[6], names[7], (Object[]) parts[2]));
            } catch (ReflectiveOperationException failure) {
                throw new KryoException("cannot make the lambda " + names[5] + " again", failure);
            }
        }
    }
}
