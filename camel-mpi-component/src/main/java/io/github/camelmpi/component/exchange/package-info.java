/** What of an exchange travels, on the host and on a rank alike: its body and its headers. Internal. */
@NullMarked
package io.github.camelmpi.component.exchange;

import org.jspecify.annotations.NullMarked;
