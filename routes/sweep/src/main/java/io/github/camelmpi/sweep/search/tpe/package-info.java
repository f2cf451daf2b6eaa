/** The tree-structured Parzen estimator. Internal. */
@NullMarked
package io.github.camelmpi.sweep.search.tpe;

import org.jspecify.annotations.NullMarked;
