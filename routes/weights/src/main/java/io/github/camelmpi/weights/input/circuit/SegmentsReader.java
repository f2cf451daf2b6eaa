package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.weights.input.text.CsvTable;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.NeuriteType;
import org.agrona.collections.Long2LongHashMap;

/**
 * Reads {@code id,section,x,y,z}. Each line of section 0 is a point-like compartment of the soma; any other section
 * lists the n + 1 ends of its n compartments.
 */
final class SegmentsReader extends CellReader {

    private static final int MAX_COMPARTMENTS = 2_000_000;
    private static final int REUSED_SECTIONS = 4096;

    private final int idColumn;
    private final int sectionColumn;
    private final int xColumn;
    private final int yColumn;
    private final int zColumn;
    private final int typeColumn;

    /** The line on which each section of this cell began. */
    private Long2LongHashMap sections = new Long2LongHashMap(NO_LINE);

    // The table stands on the first line that is not yet part of a cell.
    private boolean started;
    private boolean more;
    private long nextId;
    private long nextSection;

    SegmentsReader(CsvTable table) {
        super(table);
        idColumn = table.column("id");
        sectionColumn = table.column("section");
        xColumn = table.column("x");
        yColumn = table.column("y");
        zColumn = table.column("z");
        typeColumn = table.column("neurite_type");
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
        beginCell(nextId);
        // Clearing takes as long as the map is large, which would slow every cell after a huge one.
        sections = sections.size() > REUSED_SECTIONS ? new Long2LongHashMap(NO_LINE) : sections;
        sections.clear();
        while (more && nextId == id()) {
            readSection(id(), compartments());
        }
        return true;
    }

    private void readSection(long id, Compartments cell) {
        long section = nextSection;
        long firstLine = table.line();
        long earlier = sections.putIfAbsent(section, firstLine);
        if (earlier != NO_LINE) {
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
            throw table.error(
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
        if (code > NeuriteType.MYELIN.ordinal()) {
            throw table.unexpected(
                    typeColumn,
                    "0 (soma), 1 (axon), 2 (basal), 3 (apical), 4 (axon initial segment), 5 (node) or 6 (myelin)");
        }
        return NeuriteType.ofCode((int) code);
    }

    @Override
    public boolean knowsNeuriteTypes() {
        return typeColumn != CsvTable.ABSENT;
    }
}
