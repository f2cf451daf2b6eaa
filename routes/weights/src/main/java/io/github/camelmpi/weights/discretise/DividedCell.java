package io.github.camelmpi.weights.discretise;

import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A morphology's compartments by section, in the order of their rows, before the cell is placed. */
public record DividedCell(List<Part> parts) {

    /**
     * One section.
     *
     * @param id as the simulator numbers it
     * @param ends the n + 1 ends of its n compartments; for the soma, one point for each
     */
    public record Part(int id, NeuriteType type, List<Point> ends) {

        public int compartments() {
            return type == NeuriteType.SOMA ? ends.size() : ends.size() - 1;
        }
    }

    public int rows() {
        return parts.stream().mapToInt(Part::compartments).sum();
    }

    /** Adds its compartments to a cell, with each point moved to its place. */
    public void addTo(Compartments cell, UnaryOperator<Point> place) {
        for (Part part : parts) {
            Point last = null;
            for (Point end : part.ends()) {
                Point placed = place.apply(end);
                if (part.type() == NeuriteType.SOMA || last != null) {
                    cell.add(part.type() == NeuriteType.SOMA || last == null ? placed : last, placed, part.type());
                }
                last = placed;
            }
        }
    }

    public ByteBuffer encode() {
        ByteBuffer bytes = ByteBuffer.allocate(parts.stream()
                .mapToInt(part ->
                        3 * Integer.BYTES + 3 * Double.BYTES * part.ends().size())
                .sum());
        for (Part part : parts) {
            bytes.putInt(part.id())
                    .putInt(part.type().ordinal())
                    .putInt(part.ends().size());
            part.ends()
                    .forEach(end -> bytes.putDouble(end.x()).putDouble(end.y()).putDouble(end.z()));
        }
        return bytes.flip();
    }

    public static DividedCell decode(ByteBuffer bytes) {
        List<Part> parts = new ArrayList<>();
        while (bytes.hasRemaining()) {
            Part part = new Part(bytes.getInt(), NeuriteType.ofCode(bytes.getInt()), new ArrayList<>());
            for (int left = bytes.getInt(); left > 0; left--) {
                part.ends().add(new Point(bytes.getDouble(), bytes.getDouble(), bytes.getDouble()));
            }
            parts.add(part);
        }
        return new DividedCell(parts);
    }
}
