package io.github.camelmpi.pipeline;

import java.text.ParseException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Date;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.quartz.CronExpression;
import org.quartz.CronTrigger;
import org.quartz.impl.triggers.CronTriggerImpl;

/**
 * A cron trigger that loses no firing when the clocks change. A time that they skip fires as they jump, and one that
 * they repeat fires the first time. An expression for every hour keeps its pace through both.
 */
@SuppressWarnings("JavaUtilDate") // Quartz's type
final class WallClockTrigger extends CronTriggerImpl {

    private static final long serialVersionUID = 1;

    /** The expression in a zone without changes, where a date stands for what the clock shows. */
    private final CronExpression readings;

    private final boolean everyHour;

    WallClockTrigger(CronTrigger plain) throws ParseException {
        setKey(plain.getKey());
        setJobKey(plain.getJobKey());
        setCronExpression(plain.getCronExpression());
        setTimeZone(plain.getTimeZone());
        setStartTime(plain.getStartTime());
        setMisfireInstruction(plain.getMisfireInstruction());
        readings = new CronExpression(plain.getCronExpression());
        readings.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        everyHour = plain.getCronExpression().strip().split("\\s+", -1)[2].matches("(\\*|0-23)(/1)?|0/1");
    }

    @Override
    protected @Nullable Date getTimeAfter(Date time) {
        ZoneRules rules = getTimeZone().toZoneId().getRules();
        Instant after = time.toInstant();
        // Each turn looks at a period in which the clocks do not change.
        for (Instant period = after; ; ) {
            ZoneOffset offset = rules.getOffset(period);
            Date next = readings.getTimeAfter(Date.from(after.plusSeconds(offset.getTotalSeconds())));
            if (next == null) {
                return null;
            }
            LocalDateTime reading = LocalDateTime.ofInstant(next.toInstant(), ZoneOffset.UTC);
            Instant due = reading.toInstant(offset);
            ZoneOffsetTransition change = rules.nextTransition(period);
            if (change == null || due.isBefore(change.getInstant())) {
                if (everyHour || rules.getValidOffsets(reading).get(0).equals(offset)) {
                    return Date.from(due);
                }
                after = due;
            } else if (!everyHour && change.isGap() && reading.isBefore(change.getDateTimeAfter())) {
                return Date.from(change.getInstant());
            } else {
                period = change.getInstant();
                after = period.minusSeconds(1);
            }
        }
    }
}
