/** Reads tables and numbers as people and spreadsheets save them. Internal. */
@NullMarked
package io.github.camelmpi.weights.input.text;

import org.jspecify.annotations.NullMarked;
