package kilim.internal.save;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Gives the loops over one hashed collection one array for its order, so that a stream stores that once. */
final class Orders {
    private static final int PLACES = 256;
    /** The stream keeps an array alive while it may meet it again. None is ever changed. */
    private static final AtomicReferenceArray<WeakReference<Object[]>> RECENT = new AtomicReferenceArray<>(PLACES);

    private Orders() {}

    static Object[] of(View view) {
        List<Object> keys = view.keys();
        int place = System.identityHashCode(view.source) & PLACES - 1;
        WeakReference<Object[]> recent = RECENT.get(place);
        Object[] order = recent == null ? null : recent.get();
        boolean isSame = order != null && order.length == keys.size();
        for (int i = 0; isSame && i < order.length; i++) {
            isSame = order[i] == keys.get(i);
        }
        if (!isSame) {
            order = keys.toArray();
            RECENT.set(place, new WeakReference<>(order));
        }
        return order;
    }
}
