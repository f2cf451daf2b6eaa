package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.MpiException;
import java.text.ParseException;
import org.apache.camel.Route;
import org.apache.camel.component.quartz.QuartzEndpoint;
import org.apache.camel.support.RoutePolicySupport;
import org.quartz.CronTrigger;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;

/** Checks a scheduled route's expression, and puts a {@link WallClockTrigger} in the place of Camel's trigger. */
final class SchedulePolicy extends RoutePolicySupport {

    @Override
    public void onInit(Route route) {
        if (route.getEndpoint() instanceof QuartzEndpoint quartz) {
            CronSyntax.check(quartz.getCron());
        }
    }

    @Override
    public void onStart(Route route) {
        if (route.getEndpoint() instanceof QuartzEndpoint quartz) {
            try {
                Scheduler scheduler = quartz.getComponent().getScheduler();
                if (scheduler.getTrigger(quartz.getTriggerKey()) instanceof CronTrigger plain) {
                    scheduler.rescheduleJob(plain.getKey(), new WallClockTrigger(plain));
                }
            } catch (SchedulerException | ParseException e) {
                throw new MpiException("cannot schedule \"" + quartz.getCron() + "\": " + e.getMessage(), e);
            }
        }
    }
}
