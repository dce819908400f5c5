/**
 * What the suppliers share beside the public kit: the words that a model is told, the reading of
 * its actions and usage, and a bounded history. Not API: it is exported to the provider modules
 * alone.
 *
 * <p>Preparing a permit must be quick, so nothing that a supplier needs for its identity uses
 * Jackson or the HTTP client.
 */
@NullMarked
package dev.successor.core.provider;

import org.jspecify.annotations.NullMarked;
