/** What the host, the agent and the pilots say to each other. Internal. */
@NullMarked
package io.github.camelmpi.world.remote.protocol;

import org.jspecify.annotations.NullMarked;
