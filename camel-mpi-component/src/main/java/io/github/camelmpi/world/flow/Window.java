package io.github.camelmpi.world.flow;

import io.github.camelmpi.world.schedule.Completion;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a scatter that were taken and not yet read: a ring of completions, and the counts that bound it in
 * elements and in bytes. Each count has one writer, named on its methods, so there are no locks. A completion of
 * several elements is at the place of the first.
 */
public final class Window {

    // Each thread's counts lie on a cache line of their own.
    private static final int FED = 8;
    private static final int FED_BYTES = 9;
    /** What the feeder last saw of the others' counts. It looks again only when these leave no room. */
    private static final int SEEN_READ = 10;

    private static final int SEEN_INPUT_BYTES = 11;
    private static final int PUT = 24;
    private static final int PUT_INPUT_BYTES = 25;
    private static final int PUT_RESULT_BYTES = 26;
    private static final int READ = 40;
    private static final int READ_BYTES = 41;
    private static final int CURRENT_START = 42;
    private static final int CURRENT_END = 43;

    private static final int PAGE = 256;

    /** A part of the ring, made anew for each lap: storing into an array that has grown old costs a memory fence. */
    private record Page(long number, AtomicReferenceArray<@Nullable Completion> completions, int[] resultBytes) {}

    private final AtomicLongArray counts = new AtomicLongArray(56);
    private final AtomicReferenceArray<@Nullable Page> pages;
    private final int refillMask;
    private final int mostElements;
    private final int leastElements;
    private final long mostBytes;
    private final boolean inInputOrder;
    /** The reader's completion, while it has more elements. */
    private @Nullable Completion current;

    private volatile boolean shortOfBytes;
    private volatile boolean sealed;

    /** Bytes alone never hold back the first {@code leastElements}, so large elements still fill every rank. */
    public Window(boolean inInputOrder, int mostElements, int leastElements, long mostBytes) {
        this.mostElements = mostElements;
        this.leastElements = leastElements;
        this.mostBytes = mostBytes;
        this.inInputOrder = inInputOrder;
        int capacity = Integer.highestOneBit(2 * mostElements - 1);
        // Twice as many as it fills, so that no page is replaced while it is still read.
        pages = new AtomicReferenceArray<>(2 * Math.max(1, capacity / PAGE));
        refillMask = (capacity - 1) / 8;
    }

    /** Feeder. */
    public boolean hasRoom() {
        if (counts.getPlain(FED) - counts.getPlain(SEEN_READ) < mostElements
                && counts.getPlain(FED_BYTES) - counts.getPlain(SEEN_INPUT_BYTES) < mostBytes) {
            return true;
        }
        counts.setPlain(SEEN_READ, counts.get(READ));
        counts.setPlain(SEEN_INPUT_BYTES, counts.get(PUT_INPUT_BYTES));
        if (counts.getPlain(FED) - counts.getPlain(SEEN_READ) >= mostElements) {
            return false;
        }
        if (fitsInBytes()) {
            return true;
        }
        // Said before looking again, so that the loop cannot free the bytes unseen in between.
        shortOfBytes = true;
        return fitsInBytes();
    }

    private boolean fitsInBytes() {
        return counts.getPlain(FED_BYTES) - counts.get(PUT_INPUT_BYTES) < mostBytes
                || counts.getPlain(FED) - counts.get(PUT) < leastElements;
    }

    /** Feeder. */
    public long nextIndex() {
        return counts.getPlain(FED);
    }

    /** Feeder. */
    public void fed(int inputBytes) {
        add(FED_BYTES, inputBytes);
        add(FED, 1);
    }

    /** Loop. */
    public void put(Completion completion, long inputBytes, int bytes) {
        long place = inInputOrder ? completion.index() : counts.getPlain(PUT);
        Page page = pageOf(place);
        if (page == null) {
            page = new Page(place / PAGE, new AtomicReferenceArray<>(PAGE), new int[PAGE]);
            pages.setRelease(slotOf(place), page);
        }
        page.resultBytes[onPage(place)] = bytes;
        add(PUT_INPUT_BYTES, inputBytes);
        add(PUT_RESULT_BYTES, bytes);
        page.completions.setRelease(onPage(place), completion);
        add(PUT, completion.count());
    }

    /** Loop: whether the feeder has ever waited for inputs to be done with. */
    public boolean isShortOfBytes() {
        return shortOfBytes;
    }

    /** Any thread: whether the unread results are so large that no more should be computed for now. */
    public boolean holdsTooMuch() {
        return counts.get(PUT_RESULT_BYTES) - counts.get(READ_BYTES) > mostBytes;
    }

    /** Any thread: completions that are not in the ring by now will not come. */
    public void seal() {
        sealed = true;
    }

    /** Reader. */
    public boolean hasNext() {
        return holds(counts.getPlain(READ));
    }

    /** Any thread: whether nothing more will be read of what was fed. */
    public boolean isEmpty() {
        return counts.get(READ) == counts.get(FED) || (sealed && !holds(counts.get(READ)));
    }

    /** Reader: the completion of the last element, if the next belongs to it too. */
    public @Nullable Completion current() {
        return current;
    }

    /** Reader: which of its completion's elements the next one is. */
    public int placeInCompletion() {
        return current == null ? 0 : (int) (counts.getPlain(READ) - counts.getPlain(CURRENT_START));
    }

    /** Reader: passes one element, and returns its completion. */
    public Completion take() {
        long place = counts.getPlain(READ);
        Completion completion = current;
        if (completion == null) {
            Page page = Objects.requireNonNull(pageOf(place));
            completion = Objects.requireNonNull(page.completions.getPlain(onPage(place)));
            counts.setPlain(CURRENT_START, place);
            counts.setRelease(CURRENT_END, place + completion.count());
            page.completions.setRelease(onPage(place), null);
            add(READ_BYTES, page.resultBytes[onPage(place)]);
            current = completion;
        }
        if (place + 1 == counts.getPlain(CURRENT_END)) {
            current = null;
        }
        add(READ, 1);
        return completion;
    }

    /** Reader: true after each eighth of the ring, so that the feeder is not woken for every element. */
    public boolean isTimeToRefill() {
        return (counts.getPlain(READ) & refillMask) == 0;
    }

    private boolean holds(long place) {
        if (place < counts.get(CURRENT_END)) {
            return true;
        }
        Page page = pageOf(place);
        return page != null && page.completions.get(onPage(place)) != null;
    }

    private @Nullable Page pageOf(long place) {
        Page page = pages.get(slotOf(place));
        return page != null && page.number == place / PAGE ? page : null;
    }

    private int slotOf(long place) {
        return (int) (place / PAGE) & (pages.length() - 1);
    }

    private static int onPage(long place) {
        return (int) place & (PAGE - 1);
    }

    private void add(int count, long amount) {
        counts.setRelease(count, counts.getPlain(count) + amount);
    }
}
