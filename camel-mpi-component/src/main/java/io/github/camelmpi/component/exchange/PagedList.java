package io.github.camelmpi.component.exchange;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A list like {@link ArrayList}, in small arrays. G1 puts one large array straight into the old generation, and then
 * copies all its elements there too, even once the list is garbage. That costs a third of a scatter of small tasks.
 *
 * <p>The first change that may shift elements joins the pages into one, so that it costs what it does in an ArrayList.
 */
final class PagedList extends AbstractList<@Nullable Object> implements RandomAccess, Serializable {

    private static final int JOINED = 31;

    private final List<List<@Nullable Object>> pages = new ArrayList<>(List.of(new ArrayList<>()));
    /** The bits of an index that give its place on a page. */
    private int pageBits = 12;

    private int size;

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable Object get(int index) {
        return pageOf(index).get(onPage(index));
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object element) {
        return pageOf(index).set(onPage(index), element);
    }

    @Override
    public boolean add(@Nullable Object element) {
        if (size >> pageBits == pages.size()) {
            pages.add(new ArrayList<>(1 << pageBits));
        }
        pages.get(size >> pageBits).add(element);
        size++;
        modCount++;
        return true;
    }

    @Override
    public void add(int index, @Nullable Object element) {
        joined().add(index, element);
        resized();
    }

    @Override
    public boolean addAll(Collection<?> elements) {
        return addAll(size, elements);
    }

    @Override
    public boolean addAll(int index, Collection<?> elements) {
        return joined().addAll(index, elements) && resized();
    }

    @Override
    public @Nullable Object remove(int index) {
        Object removed = joined().remove(index);
        resized();
        return removed;
    }

    @Override
    public boolean removeIf(Predicate<? super @Nullable Object> unwanted) {
        return joined().removeIf(unwanted) && resized();
    }

    @Override
    public boolean removeAll(Collection<?> unwanted) {
        return removeIf(unwanted::contains);
    }

    @Override
    public boolean retainAll(Collection<?> wanted) {
        return removeIf(element -> !wanted.contains(element));
    }

    @Override
    protected void removeRange(int from, int to) {
        joined().subList(from, to).clear();
        resized();
    }

    private List<@Nullable Object> pageOf(int index) {
        return pages.get(Objects.checkIndex(index, size) >> pageBits);
    }

    private int onPage(int index) {
        return index & ~(-1 << pageBits);
    }

    private List<@Nullable Object> joined() {
        if (pageBits != JOINED) {
            List<@Nullable Object> all = new ArrayList<>(size);
            pages.forEach(all::addAll);
            pages.clear();
            pages.add(all);
            pageBits = JOINED;
        }
        return pages.get(0);
    }

    private boolean resized() {
        size = joined().size();
        modCount++;
        return true;
    }

    /** A platform that stores the body needs none of our classes to read it. */
    private Object writeReplace() {
        return new ArrayList<>(this);
    }
}
