/** The DevTools protocol over a pipe. All that arrives is untrusted, and is bounded here. */
package dev.successor.browser.devtools;
