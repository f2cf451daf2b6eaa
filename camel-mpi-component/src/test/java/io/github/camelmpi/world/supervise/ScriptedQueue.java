package io.github.camelmpi.world.supervise;

import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.launch.Reservation;
import io.github.camelmpi.world.local.EmbeddedLauncher;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A batch system whose requests the test answers. Its ranks are threads. */
final class ScriptedQueue implements Reservation.Source {

    final List<Request> requests = new CopyOnWriteArrayList<>();

    /** What happens to each request as it is made. */
    volatile Consumer<Request> onRequest = request -> {};

    final class Request implements Reservation {
        final RankRange ranks;
        final String id = Integer.toString(requests.size() + 1);
        private volatile Status seen;
        private volatile Status status = new Pending(id, "job " + id + " is pending (Resources)");

        Request(RankRange ranks) {
            this.ranks = ranks;
        }

        void grant() {
            status = new Granted(id, new EmbeddedLauncher(ranks.size()), OptionalLong.empty());
        }

        void grantFor(Duration time) {
            status = new Granted(
                    id, new EmbeddedLauncher(ranks.size()), OptionalLong.of(System.nanoTime() + time.toNanos()));
        }

        void refuse(Cause cause, String reason) {
            status = new Ended(null, cause, reason);
        }

        boolean isNoticed() {
            return status.equals(seen);
        }

        boolean isReleased() {
            return status instanceof Ended ended && ended.cause() == Cause.RELEASED;
        }

        @Override
        public Status status() {
            seen = status;
            return seen;
        }

        @Override
        public void release(boolean faulty) {
            status = status instanceof Ended ? status : new Ended(id, Cause.RELEASED, "");
        }
    }

    @Override
    public Reservation reserve(RankRange ranks) {
        Request request = new Request(ranks);
        onRequest.accept(request);
        requests.add(request);
        return request;
    }

    @Override
    public void close() {}
}
