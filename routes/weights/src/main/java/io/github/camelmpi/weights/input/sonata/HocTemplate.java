package io.github.camelmpi.weights.input.sonata;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.discretise.AxonRule;
import io.github.camelmpi.weights.discretise.CellRule;
import io.github.camelmpi.weights.input.text.InputFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Recognises the rule of a cell's {@code .hoc} template from its text, which is never run. What differs from the known forms is refused. */
public final class HocTemplate {

    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern PROCEDURE = Pattern.compile("\\b(?:proc|func|obfunc)\\s+(\\w+)\\s*\\(\\s*\\)\\s*\\{");
    private static final Pattern CALL = Pattern.compile("(\\w++)\\(");
    private static final Pattern CHANGES_SECTIONS =
            Pattern.compile("\\bnseg ?[-+*/]?=(?!=)|\\bcreate\\b|\\bdelete_section\\b");

    private final Path file;

    /** Each one's body, without comments, and with a blank only between two words. */
    private final Map<String, String> procedures = new HashMap<>();

    private HocTemplate(Path file, String text) {
        this.file = file;
        String code = withoutComments(text);
        Matcher start = PROCEDURE.matcher(code);
        for (int from = 0; start.find(from); ) {
            from = closingBrace(code, start.end());
            procedures.put(
                    start.group(1),
                    code.substring(start.end(), from)
                            .replaceAll("[\\r\\n]\\s*+", "\n")
                            .replaceAll("\\h++", " ")
                            .replaceAll("(?<!\\w) | (?!\\w)", ""));
        }
    }

    public static CellRule read(Path file) {
        if (!Files.exists(file)) {
            throw refusal(file, "it does not exist");
        }
        return new HocTemplate(file, InputFile.text(file, MAX_BYTES, file + " is larger than the limit of 4 MiB"))
                .rule();
    }

    private static String withoutComments(String text) {
        StringBuilder code = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (!quoted && (text.startsWith("//", at) || text.startsWith("/*", at))) {
                int end = text.startsWith("/*", at) ? text.indexOf("*/", at + 2) + 1 : at + endOfLine(text, at) - 1;
                at = end <= 0 ? text.length() : end;
                code.append(' ');
            } else {
                quoted = next != '\n' && quoted != (next == '"' && text.charAt(Math.max(0, at - 1)) != '\\');
                code.append(quoted && (next == '{' || next == '}') ? ' ' : next);
            }
        }
        return code.toString();
    }

    private static int endOfLine(String text, int from) {
        return (int) IntStream.range(from, text.length())
                .takeWhile(at -> text.charAt(at) != '\n' && text.charAt(at) != '\r')
                .count();
    }

    private int closingBrace(String code, int from) {
        for (int at = from, depth = 1; at < code.length(); at++) {
            depth += code.charAt(at) == '{' ? 1 : code.charAt(at) == '}' ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        throw refusal(file, "it ends inside a procedure");
    }

    private CellRule rule() {
        String init = body("init");
        boolean replaces = callsAlways(init, "replace_axon\\([^()]*\\)");
        require(
                replaces != callsAlways(init, "delete_axon\\(\\)"),
                "its init does not simply call either replace_axon or delete_axon()");
        String axon = replaces ? "replace_axon" : "delete_axon";
        Set<String> called = new HashSet<>();
        addCalled(init, called);
        String reached = init + called.stream().map(name -> "\n" + body(name)).collect(Collectors.joining());
        for (String once : List.of(axon, "geom_nseg", "geom_nseg_fixed")) {
            require(StringUtils.countMatches(reached, once + "(") <= 1, "it calls " + once + " more than once");
            require(!has(procedures.getOrDefault(once, ""), "(return|stop)\\b"), "its " + once + " may end early");
        }
        require(
                !has(reached, "(nseg|nseg0|nseg_total|L|L_target|chunkSize)[-+*/]="),
                "it scales or adds to a length or a count");
        require(
                !has(
                        body(axon),
                        "(forall|ifsec|basal|apical|somatic|dend|apic|forsec (\\w+\\.)?all|soma(\\[0])?\\W?(nseg|L))\\b"),
                "its " + axon + " changes sections beyond the axon");
        called.removeAll(List.of(axon, "geom_nseg_fixed"));
        for (String other : called) {
            require(!CHANGES_SECTIONS.matcher(body(other)).find(), "its procedure " + other + " changes sections");
        }
        require(
                !CHANGES_SECTIONS
                        .matcher(init.replace("forall delete_section()", ""))
                        .find(),
                "its init changes sections");
        require(has(body(axon), "create axon\\[2\\]"), "its " + axon + " does not make two stubs");
        require(
                init.lastIndexOf("geom_nseg") < init.indexOf(axon),
                "it divides the sections after it has changed the axon");
        return new CellRule(replaces ? replaced(body(axon)) : deleted(body(axon)), step(init));
    }

    private void addCalled(String body, Set<String> called) {
        for (Deque<String> bodies = new ArrayDeque<>(List.of(body)); !bodies.isEmpty(); ) {
            CALL.matcher(bodies.pop())
                    .results()
                    .map(call -> call.group(1))
                    .filter(procedures::containsKey)
                    .filter(called::add)
                    .forEach(name -> bodies.push(body(name)));
        }
    }

    /** Whether a call stands on a line of its own, outside any braces, and after no bare condition. */
    private static boolean callsAlways(String body, String call) {
        int depth = 0;
        String before = "";
        for (String line : body.split("\n", -1)) {
            if (depth == 0 && line.matches("(this\\.)?" + call) && !before.matches("(.*\\W)?(if\\(.*\\)|else)")) {
                return true;
            }
            depth += StringUtils.countMatches(line, '{') - StringUtils.countMatches(line, '}');
            before = line;
        }
        return false;
    }

    private double step(String init) {
        String divides = callsAlways(init, "geom_nseg\\(\\)") ? body("geom_nseg") : init;
        List<String> steps = Pattern.compile("geom_nseg_fixed\\((.*?)\\)")
                .matcher(divides)
                .results()
                .map(call -> call.group(1))
                .toList();
        require(
                steps.size() == 1 && callsAlways(divides, "geom_nseg_fixed\\([1-9]\\d{0,5}(\\.\\d*)?\\)"),
                "it does not call geom_nseg_fixed once, with a number");
        String fixed = body("geom_nseg_fixed");
        require(
                values(fixed, "nseg").equals(Set.of("1+2*int(L/chunkSize)"))
                        && values(fixed, "chunkSize").contains("$1")
                        && Set.of("40", "$1").containsAll(values(fixed, "chunkSize"))
                        && has(fixed, "forsec (this\\.)?all"),
                "its geom_nseg_fixed has another formula");
        return Double.parseDouble(steps.get(0));
    }

    private AxonRule replaced(String body) {
        String[] parts = body.split("create myelin", -1);
        require(values(body, "L_target").equals(Set.of("60")), "its replace_axon does not set L_target = 60");
        Set<String> total = values(body, "nseg_total");
        String stubs = StringUtils.substringAfter(parts[0], "create axon[2]");
        require(
                (total.equals(Set.of("10"))
                                || (total.equals(Set.of("nseg0*2"))
                                        && values(body, "nseg0").equals(Set.of("5"))))
                        && values(stubs, "nseg").equals(Set.of("nseg_total/2")),
                "its stubs do not have ten segments");
        require(Set.of("L_target/2").containsAll(values(stubs, "L")), "its stubs do not each have half of L_target");
        require(StringUtils.countMatches(body, "create ") == parts.length, "its replace_axon creates other sections");
        if (parts.length == 1) {
            return AxonRule.STUB;
        }
        require(
                parts.length == 2
                        && parts[1].startsWith("[1]")
                        && StringUtils.countMatches(stubs, '{') <= StringUtils.countMatches(stubs, '}')
                        && !has(StringUtils.substringAfterLast(parts[0].stripTrailing(), "\n"), "if")
                        && values(parts[1], "L").equals(Set.of("1000"))
                        && values(parts[1], "nseg").equals(Set.of("5")),
                "its myelin is not one section of L = 1000 and five segments");
        return AxonRule.MYELIN;
    }

    /** The procedure's other forms need arguments. */
    private AxonRule deleted(String body) {
        String plain = body.replaceAll("(?s)\\}else\\{[^{}]*\\}|if\\(numarg\\(\\)>0\\).*", "");
        require(
                values(plain, "L").equals(Set.of("30"))
                        && Set.of("1", "1+2*int(L/40)").containsAll(values(plain, "nseg"))
                        && !has(plain, "create myelin"),
                "its delete_axon does not make stubs of L = 30 and one segment");
        return AxonRule.DELETED;
    }

    /** All that is assigned to a variable. */
    private static Set<String> values(String body, String variable) {
        return Pattern.compile("\\b" + variable + "=(?!=)([^\\s{}]*)")
                .matcher(body)
                .results()
                .map(found -> found.group(1).replaceFirst("^(\\d+)\\.0*$", "$1"))
                .collect(Collectors.toSet());
    }

    private static boolean has(String body, String pattern) {
        return Pattern.compile("\\b" + pattern).matcher(body).find();
    }

    private String body(String procedure) {
        require(procedures.containsKey(procedure), "it has no procedure " + procedure);
        return procedures.getOrDefault(procedure, "");
    }

    private void require(boolean known, String otherwise) {
        if (!known) {
            throw refusal(file, otherwise);
        }
    }

    private static InvalidInputException refusal(Path file, String reason) {
        return new InvalidInputException("cannot tell the compartments from the template " + file + ": " + reason + ". "
                + CellRule.WAY_OUT + "; or if you know the rule, --axon myelin, stub or deleted");
    }
}
