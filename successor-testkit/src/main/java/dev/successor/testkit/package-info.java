/**
 * Test doubles, and the contract tests that they and the real implementations both pass. A receipt
 * says so when a double took part in its run.
 */
package dev.successor.testkit;
