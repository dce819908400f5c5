package dev.successor.browser.chromium;

import dev.successor.api.Origin;
import java.util.Optional;

/**
 * Where a page's own scripts run: in one document, or in one worker.
 *
 * @param uniqueId the ID that no other realm ever has
 * @param frame the ID of the document's frame, or nothing for a worker
 * @param origin the origin as the browser reported it, unless that is opaque
 */
record Realm(String session, String uniqueId, String frame, Optional<Origin> origin) {}
