package io.github.camelmpi.world.supervise;

import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.launch.Reservation;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The jobs that a world may have at once, and where their machines come from.
 *
 * @param jobs the ranks of each, in order and without gaps
 * @param elastic whether the machines come from a batch system's queue, so that jobs are added only as work piles up
 * @param minJobs how many of those stay without work
 */
public record PoolPlan(Reservation.Source source, List<RankRange> jobs, boolean elastic, int minJobs) {

    public static PoolPlan fixed(Reservation.Source source, List<RankRange> jobs) {
        return new PoolPlan(source, jobs, false, 0);
    }

    /** Jobs of so many ranks each, and a last one for the rest. */
    public static List<RankRange> split(int ranks, int ranksPerJob) {
        return IntStream.iterate(0, first -> first < ranks, first -> first + Math.min(ranksPerJob, ranks))
                .mapToObj(first -> new RankRange(first, Math.min(ranksPerJob, ranks - first)))
                .toList();
    }

    public int size() {
        return jobs.get(jobs.size() - 1).end();
    }

    /** The size of the largest job. */
    public int ranksPerJob() {
        return jobs.stream().mapToInt(RankRange::size).max().orElseThrow();
    }

    /** The most of these ranks that one job has. */
    public int mostInOneJob(List<Integer> ranks) {
        BitSet set = new BitSet();
        ranks.forEach(set::set);
        return jobs.stream()
                .mapToInt(job -> set.get(job.first(), job.end()).cardinality())
                .max()
                .orElseThrow();
    }
}
