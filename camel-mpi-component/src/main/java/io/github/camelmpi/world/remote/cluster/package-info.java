/** What runs on the cluster: the agent on the login node, and a pilot in each job. Internal. */
@NullMarked
package io.github.camelmpi.world.remote.cluster;

import org.jspecify.annotations.NullMarked;
