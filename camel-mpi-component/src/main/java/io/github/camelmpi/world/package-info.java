/** A world as plain Java sees it. Public; its subpackages are internal. */
@NullMarked
package io.github.camelmpi.world;

import org.jspecify.annotations.NullMarked;
