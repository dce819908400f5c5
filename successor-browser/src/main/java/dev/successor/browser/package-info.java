/** An installed Chrome as a computer, for hosts that choose to do without a container. */
package dev.successor.browser;
