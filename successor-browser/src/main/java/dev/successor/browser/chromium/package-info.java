/** Turns a started Chromium, wherever it runs, into a computer. */
package dev.successor.browser.chromium;
