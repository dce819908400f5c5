/** What must be in place before a run: the app, the profile, the helper and its approvals. */
@NullMarked
package dev.successor.macos.setup;

import org.jspecify.annotations.NullMarked;
