/** The command lines of users' programs: quoting, placeholders and the search of PATH. Internal. */
@NullMarked
package io.github.camelmpi.support.program;

import org.jspecify.annotations.NullMarked;
