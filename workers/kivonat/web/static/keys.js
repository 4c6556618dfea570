// Single keys for the editors' desk. Each only does what a click would, so the pages work without this.
const typing = (target) => target.matches("select, textarea, input:not([type=checkbox])");

function moveAmong(boxes, step) {
  const isAhead = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const here = document.activeElement;
  const ahead = boxes.filter((box) => here === document.body || here.compareDocumentPosition(box) & isAhead);
  const next = ahead.at(step > 0 ? 0 : -1);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "center" });
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return event.target.blur();
  if (typing(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { j: 1, k: -1 }[event.key.toLowerCase()];
  const target = [...document.querySelectorAll("[aria-keyshortcuts]")].find(
    (each) => each.getAttribute("aria-keyshortcuts") === event.key.toLowerCase(),
  );
  if (step) {
    moveAmong([...document.querySelectorAll(`[name=sentence]${event.shiftKey ? ":checked" : ""}`)], step);
  } else if (!target) {
    return;
  } else if (typing(target)) {
    target.focus();
  } else if (!event.repeat) {  // a key held down must not approve card after card
    target.click();
  }
  event.preventDefault();
});
