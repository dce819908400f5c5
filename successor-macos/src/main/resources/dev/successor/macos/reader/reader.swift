// Prints one running app's focused window as JSON. It only copies attributes: it performs no
// action, sets nothing, activates nothing and prompts for no permission.
import AppKit
import ApplicationServices

func finish(_ answer: [String: Any]) -> Never {
  guard let data = try? JSONSerialization.data(withJSONObject: answer) else { exit(1) }
  FileHandle.standardOutput.write(data)
  exit(0)
}

final class Reader {
  let maxNodes = 200, maxDepth = 12, maxChildren = 40, maxReads = 1800, maxText = 500
  let deadline = ProcessInfo.processInfo.systemUptime + 3
  var reads = 0, failedReads = 0
  var truncated = false

  func mayRead() -> Bool {
    reads += 1
    if reads > maxReads || ProcessInfo.processInfo.systemUptime > deadline {
      truncated = true
      return false
    }
    return true
  }

  func copy(_ element: AXUIElement, _ attribute: String) -> CFTypeRef? {
    guard mayRead() else { return nil }
    var value: CFTypeRef?
    let status = AXUIElementCopyAttributeValue(element, attribute as CFString, &value)
    if status != .success && status != .noValue && status != .attributeUnsupported {
      failedReads += 1
    }
    return status == .success ? value : nil
  }

  func text(_ element: AXUIElement, _ attribute: String) -> String? {
    let value = copy(element, attribute)
    guard let text = (value as? String) ?? (value as? NSNumber)?.stringValue, !text.isEmpty else {
      return nil
    }
    return String(String.UnicodeScalarView(text.unicodeScalars.prefix(maxText)))
  }

  func bounds(_ element: AXUIElement) -> [String: Int]? {
    var point = CGPoint.zero
    var size = CGSize.zero
    guard let position = copy(element, "AXPosition"), CFGetTypeID(position) == AXValueGetTypeID(),
      let extent = copy(element, "AXSize"), CFGetTypeID(extent) == AXValueGetTypeID(),
      AXValueGetValue(position as! AXValue, .cgPoint, &point),
      AXValueGetValue(extent as! AXValue, .cgSize, &size),
      [point.x, point.y, size.width, size.height].allSatisfy({ abs($0) < 1e9 })
    else { return nil }
    return ["x": Int(point.x), "y": Int(point.y), "width": Int(size.width), "height": Int(size.height)]
  }

  func children(_ element: AXUIElement) -> [AXUIElement] {
    var values: CFArray?
    guard mayRead(),
      AXUIElementCopyAttributeValues(element, "AXChildren" as CFString, 0, maxChildren + 1, &values)
        == .success,
      let all = values as? [AXUIElement]
    else { return [] }
    if all.count > maxChildren { truncated = true }
    return Array(all.prefix(maxChildren))
  }

  // Gives nil for a secure field, and for an element that could not be shown not to be one.
  func describe(_ element: AXUIElement, context: String) -> [String: Any]? {
    let failedBefore = failedReads
    guard let role = text(element, "AXRole") else { return nil }
    let subrole = text(element, "AXSubrole") ?? ""
    guard failedReads == failedBefore, mayRead(), !(role + subrole).contains("Secure") else {
      return nil
    }
    var node: [String: Any] = ["role": role, "subrole": subrole, "context": context]
    node["name"] = text(element, "AXTitle") ?? text(element, "AXDescription") ?? ""
    node["value"] = text(element, "AXValue")
    var names: CFArray?
    if mayRead(), AXUIElementCopyActionNames(element, &names) == .success,
      let actions = names as? [String], !actions.isEmpty
    {
      node["availableActions"] = actions.prefix(16).map { String($0.prefix(60)) }
      node["bounds"] = bounds(element)
      node["enabled"] = copy(element, "AXEnabled") as? Bool
      node["focused"] = copy(element, "AXFocused") as? Bool
    }
    return node
  }

  func walk(_ window: AXUIElement) -> [[String: Any]] {
    var queue = [(element: window, depth: 0, context: "")]
    var nodes: [[String: Any]] = []
    var next = 0
    while next < queue.count && nodes.count < maxNodes && mayRead() {
      let (element, depth, context) = queue[next]
      next += 1
      guard let node = describe(element, context: context) else { continue }
      nodes.append(node)
      let below = children(element)
      if depth == maxDepth {
        truncated = truncated || !below.isEmpty
        continue
      }
      let name = node["name"] as? String ?? ""
      for child in below {
        queue.append((element: child, depth: depth + 1, context: name.isEmpty ? context : name))
      }
    }
    truncated = truncated || next < queue.count
    return nodes
  }
}

guard CommandLine.arguments.count == 2 else { exit(2) }
let argument = CommandLine.arguments[1]
if argument == "--status" {
  finish(["accessibility": AXIsProcessTrusted(), "screenRecording": CGPreflightScreenCaptureAccess()])
}
if !AXIsProcessTrusted() { finish(["error": "accessibility_permission_required"]) }

let running = NSRunningApplication.runningApplications(withBundleIdentifier: argument)
if running.count != 1 { finish(["error": "application_not_running_or_ambiguous"]) }

// Set on the system-wide element, the timeout holds for every element that this process reads.
AXUIElementSetMessagingTimeout(AXUIElementCreateSystemWide(), 0.5)
let reader = Reader()
let application = AXUIElementCreateApplication(running[0].processIdentifier)
guard let window = reader.copy(application, "AXFocusedWindow"),
  CFGetTypeID(window) == AXUIElementGetTypeID()
else { finish(["error": "focused_window_unavailable"]) }

let nodes = reader.walk(window as! AXUIElement)
finish([
  "application": running[0].localizedName ?? "",
  "pid": Int(running[0].processIdentifier),
  "nodes": nodes,
  "truncated": reader.truncated,
  "failedReads": reader.failedReads,
])
