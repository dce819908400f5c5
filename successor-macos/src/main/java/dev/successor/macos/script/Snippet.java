package dev.successor.macos.script;

import java.util.List;

/**
 * What one piece of code would do.
 *
 * @param calls its calls on the desktop, in order
 * @param showsScreen whether its output can only be the app's latest state, as the helper gave it
 * @param skipsRead whether it read a tree and never printed it, so that a difference was lost
 */
public record Snippet(List<SkyCall> calls, boolean showsScreen, boolean skipsRead) {}
