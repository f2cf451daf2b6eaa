package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.InvalidInputException;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.quartz.CronExpression;

/** Refuses what is no Quartz expression, and translates a line of crontab for the message. */
final class CronSyntax {

    /** By crontab's numbers. Quartz counts from Sunday = 1, so a translation uses the names. */
    private static final List<String> DAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN");

    private static final Pattern DAY_TERM = Pattern.compile("([0-7])(?:-([0-7]))?(?:/([1-7]))?");
    private static final Map<String, String> MACROS = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *");

    private CronSyntax() {}

    static void check(String cron) {
        try {
            CronExpression.validateExpression(cron);
        } catch (ParseException e) {
            String[] fields = MACROS.getOrDefault(cron.strip(), cron).strip().split("\\s+", -1);
            List<String> forms = fields.length == 5 ? fromCrontab(fields) : List.of();
            if (forms.isEmpty() || !forms.stream().allMatch(CronExpression::isValidExpression)) {
                throw new InvalidInputException(
                        "cron is \"" + cron + "\", expected second, minute, hour, day, month and"
                                + " weekday, such as \"0 0 2 * * ?\": " + e.getMessage(),
                        e);
            }
            throw new InvalidInputException(
                    "cron is \"" + cron + "\", as in a crontab, but Quartz takes six fields,"
                            + " seconds first; write \"" + String.join("\" in one route and \"", forms) + "\""
                            + (forms.size() > 1 ? " in another" : ""),
                    e);
        }
    }

    /** Crontab fires on a day of the month or of the week where both are given; Quartz takes only one of them. */
    private static List<String> fromCrontab(String[] fields) {
        String time = "0 " + fields[0] + " " + fields[1] + " ";
        List<String> forms = new ArrayList<>();
        boolean anyWeekday = fields[4].matches("[*?]");
        if (anyWeekday || !fields[2].matches("[*?]")) {
            forms.add(time + fields[2].replace('?', '*') + " " + fields[3] + " ?");
        }
        if (!anyWeekday) {
            forms.add(time + "? " + fields[3] + " " + weekdays(fields[4]));
        }
        return forms;
    }

    private static String weekdays(String field) {
        String numbered = field.toUpperCase(Locale.ROOT).replace("*", "0-6");
        for (int day = 0; day < 7; day++) {
            numbered = numbered.replace(DAYS.get(day), Integer.toString(day));
        }
        return DAY_TERM.matcher(numbered).replaceAll(term -> {
            int first = Integer.parseInt(term.group(1));
            int step = term.group(3) == null ? 1 : Integer.parseInt(term.group(3));
            int last = term.group(2) != null ? Integer.parseInt(term.group(2)) : term.group(3) != null ? 7 : first;
            int length = last >= first ? last - first : last + 7 - first;
            if (step == 1 && length > 0 && length < 7) {
                return DAYS.get(first) + "-" + DAYS.get(last);
            }
            return IntStream.iterate(0, days -> days <= length, days -> days + step)
                    .mapToObj(days -> DAYS.get((first + days) % 7))
                    .distinct()
                    .collect(Collectors.joining(","));
        });
    }
}
