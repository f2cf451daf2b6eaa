package io.github.camelmpi.weights.input.electrodes;

import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.ElectrodeType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Collects the electrodes that read well, but are probably not what their author meant. */
final class ElectrodeWarnings {

    private static final Pattern COMMENT_OR_SUMMARY = Pattern.compile(
            "(?is)[#%;!].*|((grand|sub)[ -]?)?(totals?|sum|summe|gesamt|mean|average|avg|median|min|max|count)\\b\\W*(\\(.*)?");

    private final Map<String, List<String>> places = new LinkedHashMap<>();

    /** @param place such as "line 3" */
    void check(Electrode electrode, String place) {
        ElectrodeType type = electrode.type();
        if (COMMENT_OR_SUMMARY.matcher(electrode.name()).matches()) {
            add("what looks like a comment or a total counts as an electrode", electrode, place);
        }
        boolean round = type == ElectrodeType.CSD_SPHERE || type == ElectrodeType.CSD_DISK;
        boolean flat = type == ElectrodeType.CSD_PLANE || type == ElectrodeType.CSD_DISK;
        if (electrode.radius() != null && !round) {
            add("radius has no effect on the type " + type.label(), electrode, place);
        }
        if (electrode.thickness() != null && !flat) {
            add("thickness has no effect on the type " + type.label(), electrode, place);
        }
        if (electrode.sigma() != null && (type.isCsd() || type.needsField())) {
            add("sigma has no effect on the type " + type.label(), electrode, place);
        }
        if (electrode.field() != null && !type.needsField()) {
            add("field has no effect on the type " + type.label(), electrode, place);
        }
    }

    private void add(String warning, Electrode electrode, String place) {
        places.computeIfAbsent(warning, key -> new ArrayList<>())
                .add(place + " (" + InputMessages.quote(electrode.name()) + ")");
    }

    /** One for each kind of warning. */
    List<String> notices(String source) {
        return places.entrySet().stream()
                .map(warning -> source + " " + InputMessages.list(warning.getValue()) + ": " + warning.getKey())
                .toList();
    }
}
