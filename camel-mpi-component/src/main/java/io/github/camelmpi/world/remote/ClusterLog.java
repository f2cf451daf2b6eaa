package io.github.camelmpi.world.remote;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one logger for news of the cluster: jobs that are queued, start and end, and connections that drop. */
final class ClusterLog {

    static final Logger LOG = LoggerFactory.getLogger("io.github.camelmpi.world.remote");

    private ClusterLog() {}
}
