/** Folders that one process has to itself, also on a shared file system. Internal. */
@NullMarked
package io.github.camelmpi.support.folder;

import org.jspecify.annotations.NullMarked;
