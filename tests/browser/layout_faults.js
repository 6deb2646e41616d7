// Lists what is wrong with a page's layout, as sentences. Chromium and WebKit both run it.
() => {
  const CONTROLS = "a[href], button, input, select, textarea, summary, [role=option]";

  function describe(element) {
    if (!element) return "nothing";
    const name = element.ariaLabel || element.textContent.trim() || element.name || "";
    return `<${element.localName}> “${name.replace(/\s+/g, " ").slice(0, 40)}”`;
  }

  // A link may wrap over lines, or be cut short by an ellipsis, so its box is not all on show.
  function partOnShow(control) {
    let { left, right, top, bottom } = control.getClientRects()[0];
    for (let parent = control.parentElement; parent !== document.body; parent = parent.parentElement) {
      if (getComputedStyle(parent).overflow === "visible") continue;
      const frame = parent.getBoundingClientRect();
      left = Math.max(left, frame.left);
      right = Math.min(right, frame.right);
      top = Math.max(top, frame.top);
      bottom = Math.min(bottom, frame.bottom);
    }
    return new DOMRect(left, top, right - left, bottom - top);
  }

  function isVisible(control) {
    if (!control.checkVisibility({ visibilityProperty: true })) return false;
    // What is only for screen readers is one pixel wide.
    return control.getBoundingClientRect().width > 1;
  }

  function whatATapHits(control) {
    control.scrollIntoView({ block: "nearest" });
    // In the middle of the window, it is clear of the bars that stick to the top and bottom.
    const line = control.getClientRects()[0];
    scrollBy(0, line.y + line.height / 2 - innerHeight / 2);
    const { x, y, width, height } = partOnShow(control);
    return document.elementFromPoint(x + width / 2, y + height / 2);
  }

  for (const fold of document.querySelectorAll("details")) fold.open = true;

  const faults = [];
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) {
    faults.push(`The page scrolls sideways: it is ${scrollWidth} px wide in ${clientWidth}.`);
  }
  for (const control of document.querySelectorAll(CONTROLS)) {
    if (!isVisible(control)) continue;
    const hit = whatATapHits(control);
    if (!control.contains(hit)) {
      faults.push(`A tap on ${describe(control)} lands on ${describe(hit)}.`);
    }
  }
  return faults;
}
