package dev.successor.browser.chromium;

/**
 * Where scripts run in one document.
 *
 * @param frame the ID of the document's frame
 * @param id the ID within its process, which a later process may use again
 * @param uniqueId the ID that no other world ever has
 * @param reader whether it is the isolated world, and not the page's own
 */
record World(String frame, int id, String uniqueId, boolean reader) {}
