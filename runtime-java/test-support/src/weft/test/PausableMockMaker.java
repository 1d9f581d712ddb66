package weft.test;

import java.util.Optional;
import java.util.function.Function;
import org.mockito.MockedConstruction;
import org.mockito.internal.creation.bytebuddy.InlineByteBuddyMockMaker;
import org.mockito.invocation.MockHandler;
import org.mockito.mock.MockCreationSettings;

/**
 * Mockito's inline mock maker, made to see each call of a pausable method once and as it was written. Mockito finds it
 * on the class path, so tests do not name it.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Mockito's signatures
public final class PausableMockMaker extends InlineByteBuddyMockMaker {
    /** For Mockito. */
    public PausableMockMaker() {}

    @Override
    public <T> T createMock(MockCreationSettings<T> settings, MockHandler handler) {
        return super.createMock(settings, new TwinHandler<>(handler));
    }

    @Override
    public <T> Optional<T> createSpy(MockCreationSettings<T> settings, MockHandler handler, T instance) {
        return super.createSpy(settings, new TwinHandler<>(handler), instance);
    }

    @Override
    public void resetMock(Object mock, MockHandler handler, MockCreationSettings settings) {
        super.resetMock(mock, new TwinHandler<>(handler), settings);
    }

    @Override
    public <T> StaticMockControl<T> createStaticMock(
            Class<T> type, MockCreationSettings<T> settings, MockHandler handler) {
        return super.createStaticMock(type, settings, new TwinHandler<>(handler));
    }

    @Override
    public <T> ConstructionMockControl<T> createConstructionMock(Class<T> type,
            Function<MockedConstruction.Context, MockCreationSettings<T>> settings,
            Function<MockedConstruction.Context, MockHandler<T>> handlers,
            MockedConstruction.MockInitializer<T> initializer) {
        return super.createConstructionMock(type, settings, handlers.andThen(TwinHandler::new), initializer);
    }

    @Override
    public MockHandler getHandler(Object mock) {
        MockHandler handler = super.getHandler(mock);
        return handler instanceof TwinHandler ? ((TwinHandler) handler).mockito : handler;
    }
}
