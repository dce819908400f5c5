/** Ed25519 keys, and the envelope in which receipts and journal events are signed. */
@NullMarked
package dev.successor.core.signing;

import org.jspecify.annotations.NullMarked;
