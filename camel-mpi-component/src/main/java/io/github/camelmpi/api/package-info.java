/** What task authors see. Public. */
@NullMarked
package io.github.camelmpi.api;

import org.jspecify.annotations.NullMarked;
