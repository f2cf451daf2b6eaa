package io.github.camelmpi.wire.frame;

import org.jspecify.annotations.Nullable;

/**
 * A program that a rank offers as a task.
 *
 * @param reportRegex finds a step and a loss in a line of a trial's output
 */
public record ProgramSpec(
        String name,
        String commandLine,
        ResultRule resultRule,
        JsonForm jsonForm,
        @Nullable String reportRegex) {

    /** When the program starts, and where its result is. */
    public sealed interface ResultRule {}

    /**
     * It starts for each task. Its result is in its result file, the last match of the regex, or its last line.
     *
     * @param textResult whether a result that is not JSON is text, and a missing one null, rather than a failure
     */
    public record OneShot(@Nullable String regex, boolean textResult) implements ResultRule {}

    /** It starts once per rank, and answers each line with one line, on standard output or in an answer pipe. */
    public record Persistent(boolean answerPipe) implements ResultRule {}

    /** How a task's input and result relate to the JSON that its program reads and writes. */
    public enum JsonForm {
        /** They are maps, lists and so on. Text that holds a JSON object or array stands for that. */
        VALUES,
        /** They are JSON text, so every digit of every number passes through. */
        TEXT;

        /** The entry of the option {@code taskProperties} by which users choose. */
        public static final String PROPERTY = "programJson";
    }
}
