/** The file through which a folder's work is seen from any machine. Internal. */
@NullMarked
package io.github.camelmpi.status;

import org.jspecify.annotations.NullMarked;
