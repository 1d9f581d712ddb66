package random;

import java.util.ArrayList;
import java.util.List;
import random.Listing.Loop;
import random.Listing.Place;
import random.Workflow.Effect;
import random.Workflow.Role;

/**
 * An effect, traced by its lines to the model. A lambda that is CALLED has only its text.
 *
 * @param identities those of its statement and of the calls that led there
 * @param duplicates which duplicate each of those is
 * @param spellings how those are written
 * @param loops the identities of the loops around them
 * @param laps where each of those loops was
 */
record Event(Role role, String text, List<Integer> identities, List<Integer> duplicates, List<String> spellings,
        List<Integer> loops, List<Object> laps) {
    static Event of(Effect effect, Listing listing) {
        Event event = new Event(effect.role(), effect.text(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(),
                new ArrayList<>(), new ArrayList<>());
        if (effect.role() != Role.CALLED) {
            // A lambda's frame has the line of the statement that it is in.
            effect.lines().stream().distinct().map(listing::at).forEach(place -> event.add(place, effect));
        }
        return event;
    }

    private void add(Place place, Effect effect) {
        if (place == null) {
            return;
        }
        identities.add(place.identity());
        duplicates.add(place.duplicate());
        spellings.add(place.spelling());
        for (Loop loop : place.loops()) {
            loops.add(loop.identity());
            laps.add(loop.counts() ? (Object) effect.laps()[loop.slot()] : effect.items()[loop.slot()]);
        }
    }

    boolean isAt(Event other) {
        return identities.equals(other.identities) && loops.equals(other.loops) && laps.equals(other.laps);
    }

    @Override
    public String toString() {
        return (role == Role.DONE          ? ""
                       : role == Role.KEPT ? "+"
                                           : "-")
                + text + (laps.isEmpty() ? "" : laps.toString());
    }
}
