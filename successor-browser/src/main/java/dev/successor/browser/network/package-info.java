/**
 * Answers every request that a page makes. The browser has no network of its own, so what the
 * {@link dev.successor.browser.network.Router} serves is all that a page can reach.
 */
package dev.successor.browser.network;
