package frameworks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.mockito.ArgumentMatchers.anyString;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import frameworks.Shop.Prices;
import frameworks.Shop.Store;
import kilim.Pausable;
import org.junit.jupiter.api.Test;
import org.mockito.exceptions.misusing.InvalidUseOfMatchersException;
import org.mockito.exceptions.verification.NeverWantedButInvoked;

/** Mockito without weft-test. */
class UnaidedTest {
    @Test
    void anInterfaceIsRight() throws Pausable, Exception {
        Prices prices = mock(Prices.class);
        when(prices.of(anyString())).thenReturn(41);
        assertEquals(41, Tasks.call(() -> prices.of("tea")));
        assertThrows(NeverWantedButInvoked.class, () -> Tasks.call(() -> verify(prices, never()).of("tea")));
    }

    @Test
    void aClassIsRightWithinOneTaskAndLoudWithMatchers() throws Pausable, Exception {
        Store store = mock(Store.class);
        Tasks.call(() -> {
            when(store.of("tea")).thenReturn(41);
            assertEquals(41, store.of("tea"));
            return verify(store).of("tea");
        });
        assertThrows(InvalidUseOfMatchersException.class, () -> Tasks.call(() -> store.of(anyString())));
    }
}
