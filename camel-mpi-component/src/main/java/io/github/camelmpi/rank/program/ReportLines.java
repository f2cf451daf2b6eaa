package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.rank.program.output.LineSplitter;
import io.github.camelmpi.rank.program.process.ProgramException;
import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.support.json.JsonWriter;
import io.github.camelmpi.support.program.ReportPattern;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds one trial's reports in the lines that its program prints, and sends them. Each stream's thread may call it. */
final class ReportLines {

    /** No longer line is searched, so that a program which prints data costs little. */
    static final int LONGEST = 1 << 16;

    private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*\"report\"\\s*:");

    private static final Pattern LOSS_OBJECT = Pattern.compile("\\s*\\{.*\"loss\"\\s*:");

    private final Program program;
    private final Stoppable trial;
    private volatile byte @Nullable [] lastLoss;
    private volatile byte @Nullable [] lastResult;
    private volatile @Nullable MpiException refusal;

    ReportLines(Program program, Stoppable trial) {
        this.program = program;
        this.trial = trial;
    }

    /** Takes what reports a line has, and tells whether it had any. */
    boolean take(LineSplitter.Line line) {
        if (line.cut() || line.bytes().length > LONGEST) {
            return false;
        }
        String text = line.text();
        if (JSON_START.matcher(text).lookingAt() && takeJson(line)) {
            return true;
        }
        Pattern pattern = program.reportPattern();
        Matcher match = pattern == null ? null : pattern.matcher(text);
        boolean found = false;
        while (match != null && match.find()) {
            found = true;
            send(
                    String.valueOf(match.group(ReportPattern.STEP)),
                    String.valueOf(match.group(ReportPattern.LOSS)),
                    text);
        }
        return found;
    }

    /** As {@link #take}, for the standard output of a program that starts once per trial, where its result is too. */
    void takeOutput(LineSplitter.Line line) {
        if (!take(line)
                && line.bytes().length <= LONGEST
                && LOSS_OBJECT.matcher(line.text()).lookingAt()) {
            lastResult = json(line).orElse(lastResult);
        }
    }

    /** For a program that has reported, and whose last line is no result: an earlier object with a loss, or else the last reported loss. */
    Optional<byte[]> resultInPlaceOf(LineSplitter.@Nullable Line last) {
        byte[] loss = lastLoss;
        if (loss == null
                || (last != null
                        && AnswerMatcher.mayBeAnswer(last)
                        && !JSON_START.matcher(last.text()).lookingAt())) {
            return Optional.empty();
        }
        if (lastResult != null) {
            return Optional.of(lastResult);
        }
        program.warnings()
                .warn(
                        "last report",
                        "printed no result, so the loss of its last report counts (--result-regex can pick another)");
        return Optional.of(loss);
    }

    /** Throws if a report could not be sent. */
    void requireAllSent() {
        MpiException first = refusal;
        if (first != null) {
            throw first;
        }
    }

    private boolean takeJson(LineSplitter.Line line) {
        Map<?, ?> fields = json(line).map(JsonReader::fields).orElse(Map.of());
        if (fields.size() != 1 || !(fields.get("report") instanceof Map<?, ?> report)) {
            return false;
        }
        JsonWriter text = JsonBinding.WRITER;
        send(text.argument(report.get(ReportPattern.STEP)), text.argument(report.get(ReportPattern.LOSS)), line.text());
        return true;
    }

    private static Optional<byte[]> json(LineSplitter.Line line) {
        try {
            return Optional.of(PrintedJson.parse(line.bytes()));
        } catch (JsonReader.Malformed ordinaryText) {
            return Optional.empty();
        }
    }

    private void send(String stepText, String lossText, String line) {
        try {
            long step = new BigDecimal(stepText.strip()).longValueExact();
            // A pattern that ends in \S+ also takes the comma after the number.
            byte[] loss =
                    PrintedJson.parse(lossText.replaceFirst("[,;\\])]$", "").getBytes(StandardCharsets.UTF_8));
            trial.send(step, Double.parseDouble(new String(loss, StandardCharsets.UTF_8)));
            lastLoss = loss;
        } catch (JsonReader.Malformed | NumberFormatException | ArithmeticException e) {
            program.warnings()
                    .warn(
                            "report",
                            "printed a report without a whole step and a number for its loss, which is left out: "
                                    + ProgramException.excerpt(line));
        } catch (MpiException e) {
            refusal = e;
        }
    }
}
