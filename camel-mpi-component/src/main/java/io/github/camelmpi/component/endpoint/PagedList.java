package io.github.camelmpi.component.endpoint;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A list like {@link ArrayList}, in small arrays. G1 puts one large array straight into the old generation, and then
 * copies all its elements there too, even once the list is garbage. That costs a third of a scatter of small tasks.
 */
final class PagedList extends AbstractList<@Nullable Object> implements RandomAccess, Serializable {

    private static final int PAGE = 4096;

    private final List<List<@Nullable Object>> pages = new ArrayList<>();
    private int size;

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable Object get(int index) {
        return pages.get(Objects.checkIndex(index, size) / PAGE).get(index % PAGE);
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object element) {
        return pages.get(Objects.checkIndex(index, size) / PAGE).set(index % PAGE, element);
    }

    @Override
    public void add(int index, @Nullable Object element) {
        int page = Objects.checkIndex(index, size + 1) / PAGE;
        if (size % PAGE == 0) {
            pages.add(new ArrayList<>(size == 0 ? 0 : PAGE));
        }
        for (int later = pages.size() - 1; later > page; later--) {
            pages.get(later).add(0, pages.get(later - 1).remove(PAGE - 1));
        }
        pages.get(page).add(index % PAGE, element);
        size++;
        modCount++;
    }

    @Override
    public @Nullable Object remove(int index) {
        int page = Objects.checkIndex(index, size) / PAGE;
        Object removed = pages.get(page).remove(index % PAGE);
        for (int later = page + 1; later < pages.size(); later++) {
            pages.get(later - 1).add(pages.get(later).remove(0));
        }
        if (--size % PAGE == 0) {
            pages.remove(pages.size() - 1);
        }
        modCount++;
        return removed;
    }

    /** Moves each element once, where the inherited method would shift all the rest for each one that goes. */
    @Override
    public boolean removeIf(Predicate<? super @Nullable Object> unwanted) {
        List<@Nullable Object> kept = new ArrayList<>(this);
        if (!kept.removeIf(unwanted)) {
            return false;
        }
        clear();
        addAll(kept);
        return true;
    }

    @Override
    public void clear() {
        pages.clear();
        size = 0;
        modCount++;
    }

    /** A platform that stores the body needs none of our classes to read it. */
    private Object writeReplace() {
        return new ArrayList<>(this);
    }
}
