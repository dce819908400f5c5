/**
 * The kit from which Successor's suppliers and deciders are built, for a host that writes its own.
 *
 * <p>A {@link dev.successor.provider.ModelService} says whom to call, with what credentials and
 * over which {@link dev.successor.provider.Network}. It opens an {@link
 * dev.successor.provider.Exchange}, each of whose calls is one bounded request. The {@link
 * dev.successor.provider.ServiceReply} turns errors, usage and request IDs into what a session
 * needs for retries and cost.
 */
@NullMarked
package dev.successor.provider;

import org.jspecify.annotations.NullMarked;
