package io.github.camelmpi.bench;

/** One thing that is measured, on our side and perhaps on peers'. */
public record Figure(String work, String unit, boolean moreIsBetter) {

    public static Figure rate(String work, String unit) {
        return new Figure(work, unit, true);
    }

    public static Figure cost(String work, String unit) {
        return new Figure(work, unit, false);
    }
}
