/** The layout of a SONATA weights file, and its writer. Public. */
@NullMarked
package io.github.camelmpi.weights.sonata;

import org.jspecify.annotations.NullMarked;
