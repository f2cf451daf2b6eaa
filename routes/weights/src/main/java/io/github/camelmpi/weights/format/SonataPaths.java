package io.github.camelmpi.weights.format;

import io.github.camelmpi.api.WriteResult;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Where things are in a weights file. */
public final class SonataPaths {

    /** The group of all electrodes, which also holds each population's matrix. */
    public static final String ELECTRODES = "/electrodes";

    /** The attribute of a matrix that names its unit. */
    public static final String UNITS = "units";

    /** The attribute that holds a conductivity, in S/m. */
    public static final String SIGMA = "sigma";

    private SonataPaths() {}

    public static String nodeIds(String population) {
        return "/" + population + "/node_ids";
    }

    public static String offsets(String population) {
        return "/" + population + "/offsets";
    }

    public static String neuriteTypes(String population) {
        return "/" + population + "/neurite_types";
    }

    /** The matrix of weights. */
    public static String scalingFactors(String population) {
        return ELECTRODES + "/" + population + "/scaling_factors";
    }

    /** An electrode's {@code position}, {@code type}, {@code layer} or {@code region}; or its column in a population. */
    public static String electrode(String name, String member) {
        return ELECTRODES + "/" + name + "/" + member;
    }

    /** The matrices that a write has made, by population. */
    public static Map<String, WriteResult.Dataset> matrices(WriteResult written) {
        Map<String, WriteResult.Dataset> matrices = new LinkedHashMap<>();
        written.datasets().forEach((path, dataset) -> {
            String population = StringUtils.substringBetween(path, ELECTRODES + "/", "/");
            if (population != null && path.equals(scalingFactors(population))) {
                matrices.put(population, dataset);
            }
        });
        return matrices;
    }
}
