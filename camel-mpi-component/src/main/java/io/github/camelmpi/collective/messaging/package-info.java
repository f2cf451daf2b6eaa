/** Messages between the members of a group, and every way in which a wait for one can end. Internal. */
@NullMarked
package io.github.camelmpi.collective.messaging;

import org.jspecify.annotations.NullMarked;
