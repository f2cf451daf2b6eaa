/** What a sweep searches and when it stops, from a file or from a builder. Public. */
@NullMarked
package io.github.camelmpi.sweep.config;

import org.jspecify.annotations.NullMarked;
