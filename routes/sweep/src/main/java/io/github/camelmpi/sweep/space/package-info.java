/** What a sweep searches: parameters, their domains, and points. Public. */
@NullMarked
package io.github.camelmpi.sweep.space;

import org.jspecify.annotations.NullMarked;
