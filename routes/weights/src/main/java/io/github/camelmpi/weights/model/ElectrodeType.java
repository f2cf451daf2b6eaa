package io.github.camelmpi.weights.model;

import com.fasterxml.jackson.annotation.JsonValue;

/** How an electrode's weights are computed. */
public enum ElectrodeType {
    POINT_SOURCE("PointSource"),
    LINE_SOURCE("LineSource"),
    CSD_SPHERE("ObjectiveCSD_Sphere"),
    CSD_PLANE("ObjectiveCSD_Plane"),
    CSD_DISK("ObjectiveCSD_Disk"),
    RECIPROCITY("Reciprocity"),
    DIPOLE_RECIPROCITY("DipoleReciprocity");

    private final String label;

    ElectrodeType(String label) {
        this.label = label;
    }

    /** Its name in files. */
    @JsonValue
    public String label() {
        return label;
    }

    /** Whether its weights say which compartments lie in a volume, and so have no unit. */
    public boolean isCsd() {
        return this == CSD_SPHERE || this == CSD_PLANE || this == CSD_DISK;
    }

    /** Whether its weights come from a field file. */
    public boolean needsField() {
        return this == RECIPROCITY || this == DIPOLE_RECIPROCITY;
    }
}
