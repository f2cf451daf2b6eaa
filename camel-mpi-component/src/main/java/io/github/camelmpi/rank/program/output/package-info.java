/** What takes a program's output as it comes: filters, searches and logs. Internal. */
@NullMarked
package io.github.camelmpi.rank.program.output;

import org.jspecify.annotations.NullMarked;
