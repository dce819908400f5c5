/** The files that carry a browser's cookies and storage from one run to the next. */
@NullMarked
package dev.successor.core.state;

import org.jspecify.annotations.NullMarked;
