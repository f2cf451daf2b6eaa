/** How the threads that poll wait for work, and how they tell the time. Internal. */
@NullMarked
package io.github.camelmpi.support.concurrent;

import org.jspecify.annotations.NullMarked;
