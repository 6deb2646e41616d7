// A tap anywhere on a table row follows the link in the row's heading cell.

// This gives the rows a pointer cursor, without which an iPhone may send no click for them.
document.documentElement.classList.add("rows-are-links");

document.addEventListener("click", (event) => {
  const link = event.target.closest("tbody tr")?.querySelector("th a[href]");
  if (!link) return;

  const hasOwnAction = event.target.closest("a, button, input, label, select, summary, textarea");
  const selection = getSelection();
  const isSelectingText = !selection.isCollapsed && selection.containsNode(event.target, true);
  if (hasOwnAction || isSelectingText) return;

  // With the same keys held down, so that Ctrl or ⌘ still opens a new tab.
  const { ctrlKey, metaKey, shiftKey } = event;
  link.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, ctrlKey, metaKey, shiftKey }));
});
