package io.github.camelmpi.weights.input;

import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.NeuriteType;
import java.nio.file.Path;

/**
 * Reads {@code id,section,x,y,z}. Each line of section 0 is a point-like compartment of the soma; any other section
 * lists the n + 1 ends of its n compartments.
 */
final class SegmentsReader implements CellReader {

    private static final int MAX_COMPARTMENTS = 2_000_000;

    private final Path file;
    private final Table table;
    private final int idColumn;
    private final int sectionColumn;
    private final int xColumn;
    private final int yColumn;
    private final int zColumn;
    private final int typeColumn;

    private final Compartments cell = new Compartments();
    private final SeenIds sections = new SeenIds();
    private long id;
    private long offset;
    private long line;

    // The table stands on the first line that is not yet part of a cell.
    private boolean started;
    private boolean more;
    private long nextId;
    private long nextSection;

    SegmentsReader(Path file, Table table) {
        this.file = file;
        this.table = table;
        idColumn = table.column("id");
        sectionColumn = table.column("section");
        xColumn = table.column("x");
        yColumn = table.column("y");
        zColumn = table.column("z");
        typeColumn = table.column("neurite_type");
    }

    @Override
    public void seek(long offset, long line) {
        table.seek(new Records.Mark(offset, line));
    }

    @Override
    public boolean next() {
        if (!started) {
            started = true;
            advance();
        }
        if (!more) {
            return false;
        }
        id = nextId;
        offset = table.offset();
        line = table.line();
        cell.clear();
        sections.clear();
        while (more && nextId == id) {
            readSection();
        }
        return true;
    }

    private void readSection() {
        long section = nextSection;
        long firstLine = table.line();
        long earlier = sections.add(section, firstLine);
        if (earlier != SeenIds.NEW) {
            throw table.error("section " + section + " of cell " + id + " already began on line " + earlier
                    + "; keep a section's lines together");
        }
        int before = cell.size();
        double lastX = Double.NaN;
        double lastY = 0;
        double lastZ = 0;
        do {
            double x = table.coordinate(xColumn);
            double y = table.coordinate(yColumn);
            double z = table.coordinate(zColumn);
            NeuriteType type = type(section);
            if (section == 0) {
                cell.add(x, y, z, x, y, z, type);
            } else if (!Double.isNaN(lastX)) {
                cell.add(lastX, lastY, lastZ, x, y, z, type);
            }
            if (cell.size() > MAX_COMPARTMENTS) {
                throw table.error("cell " + id + " has more than the limit of " + MAX_COMPARTMENTS + " compartments");
            }
            lastX = x;
            lastY = y;
            lastZ = z;
            advance();
        } while (more && nextId == id && nextSection == section);
        if (cell.size() == before) {
            throw TextFile.error(
                    file,
                    firstLine,
                    "section " + section + " of cell " + id + " has one point here, expected n + 1 points for n"
                            + " compartments; keep the lines of a cell, and of a section, together");
        }
    }

    private void advance() {
        more = table.next();
        if (more) {
            nextId = table.whole(idColumn);
            nextSection = table.whole(sectionColumn);
        }
    }

    private NeuriteType type(long section) {
        if (!knowsNeuriteTypes()) {
            return section == 0 ? NeuriteType.SOMA : NeuriteType.BASAL;
        }
        long code = table.whole(typeColumn);
        if (code > NeuriteType.APICAL.ordinal()) {
            throw table.unexpected(typeColumn, "0 (soma), 1 (axon), 2 (basal) or 3 (apical)");
        }
        return NeuriteType.ofCode((int) code);
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Compartments compartments() {
        return cell;
    }

    @Override
    public long offset() {
        return offset;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public boolean knowsNeuriteTypes() {
        return typeColumn != Table.ABSENT;
    }

    @Override
    public void close() {
        table.close();
    }
}
