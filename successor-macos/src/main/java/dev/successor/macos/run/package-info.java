/** Launches a harness under the journal, keeps its records, and gates its calls. */
@NullMarked
package dev.successor.macos.run;

import org.jspecify.annotations.NullMarked;
