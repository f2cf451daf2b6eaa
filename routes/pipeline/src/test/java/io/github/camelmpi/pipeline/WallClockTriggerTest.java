package io.github.camelmpi.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.ParseException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.quartz.CronScheduleBuilder;
import org.quartz.CronTrigger;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerUtils;

class WallClockTriggerTest {

    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
    private static final LocalDate SPRING = LocalDate.of(2027, 3, 14);
    private static final LocalDate AUTUMN = LocalDate.of(2027, 11, 7);

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Europe/Zurich", "America/Santiago", "Australia/Lord_Howe", "UTC"})
    void everyNightOfAYearHasOneFiringWhateverItsTime(String zone) throws ParseException {
        LocalDate first = LocalDate.of(2027, 1, 1);
        for (String time : List.of("0 0", "0 1", "45 1", "0 2", "15 2", "0 3", "30 23")) {
            assertThat(firings("0 " + time + " * * ?", ZoneId.of(zone), first, 365))
                    .as(time)
                    .extracting(ZonedDateTime::toLocalDate)
                    .isEqualTo(first.datesUntil(first.plusYears(1)).toList());
        }
    }

    @Test
    void aSkippedTimeFiresAsTheClocksJumpAndARepeatedOneTheFirstTime() throws ParseException {
        assertThat(firings("0 0,30 2,3 * * ?", NEW_YORK, SPRING, 3))
                .extracting(time -> time.toOffsetDateTime().toString())
                .containsExactly("2027-03-14T03:00-04:00", "2027-03-14T03:30-04:00", "2027-03-15T02:00-04:00");
        assertThat(firings("0 30 1 * * ?", NEW_YORK, AUTUMN, 2))
                .extracting(time -> time.toOffsetDateTime().toString())
                .containsExactly("2027-11-07T01:30-04:00", "2027-11-08T01:30-05:00");
    }

    @Test
    void anHourlyScheduleKeepsItsPaceThroughBothChanges() throws ParseException {
        for (LocalDate day : List.of(SPRING, AUTUMN)) {
            List<ZonedDateTime> times = firings("0 30 * * * ?", NEW_YORK, day, 6);
            for (int i = 1; i < times.size(); i++) {
                assertThat(Duration.between(times.get(i - 1), times.get(i))).hasHours(1);
            }
        }
    }

    /** As Quartz's scheduler would fire it. */
    private static List<ZonedDateTime> firings(String cron, ZoneId zone, LocalDate from, int count)
            throws ParseException {
        CronTrigger plain = TriggerBuilder.newTrigger()
                .forJob("job")
                .startAt(Date.from(from.atStartOfDay(zone).toInstant()))
                .withSchedule(CronScheduleBuilder.cronSchedule(cron).inTimeZone(TimeZone.getTimeZone(zone)))
                .build();
        return TriggerUtils.computeFireTimes(new WallClockTrigger(plain), null, count).stream()
                .map(time -> time.toInstant().atZone(zone))
                .toList();
    }
}
