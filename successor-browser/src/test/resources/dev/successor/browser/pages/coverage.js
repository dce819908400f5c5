// Judges a list of controls by what the console's getEventListeners says of each element in view.
(controls) => {
  const TYPES = /^(click|dblclick|contextmenu|key(down|up|press)|(mouse|pointer)(down|up|over|enter|move))$/;
  const STEPS = [0.5, 0.05, 0.2, 0.35, 0.65, 0.8, 0.95];
  const listens = (element) =>
    !element.matches('html, body, :disabled') && Object.keys(getEventListeners(element)).some((type) => TYPES.test(type));

  function isInView(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const hits = (across, down) => element.contains(document.elementFromPoint(left + across * width, top + down * height));
    return element.checkVisibility({ opacityProperty: true }) && STEPS.some((x) => STEPS.some((y) => hits(x, y)));
  }

  const listening = [...document.querySelectorAll('*')].filter((each) => listens(each) && isInView(each));
  // Anything clicked within a container would count for it, so only the innermost are counted.
  const innermost = listening.filter((each) => !listening.some((other) => other !== each && each.contains(other)));
  const hits = controls.map(({ x, y }) => document.elementFromPoint(x, y));
  const isReached = (element) => hits.some((hit) => element.contains(hit) || hit?.closest('label')?.control === element);
  const holds = ({ left, top, width, height }, { x, y }) => x >= left && x < left + width && y >= top && y < top + height;
  return {
    listening: innermost.length,
    missed: innermost.filter((each) => !isReached(each)).map((each) => each.cloneNode().outerHTML.slice(0, 120)),
    containers: controls
      .filter((each) => controls.filter((other) => other !== each && holds(each, other)).length >= 3)
      .map(({ name }) => name),
  };
}
