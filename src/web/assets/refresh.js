// Changes only what differs, so that a reader keeps their scroll position, focus, filters and selected text.
"use strict";

const EVERY = 30_000;
const PATIENCE = 60_000;

async function refresh() {
  const [lost, signedOut] = ["lost", "signed-out"].map((id) => document.getElementById(id));
  let notice = lost;
  try {
    // Without the login that the address bar may hold, which fetch refuses.
    const address = location.origin + location.pathname + location.search;
    const reply = await fetch(address, { headers: { "X-Newsmon-Refresh": "1" }, signal: AbortSignal.timeout(PATIENCE) });
    if (reply.status === 401) notice = signedOut;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const fresh = page.getElementById("main");
    if (!fresh) throw new Error(`no page in a ${reply.status} answer`);
    if (!isAnswering()) keepingSelection(document.getElementById("main"), (main) => update(main, fresh));
    document.title = page.title;
    notice = null;
  } catch {
    // A page on the wall must not stay green after its server has gone.
    document.title = notice.textContent;
  }
  for (const one of [lost, signedOut]) one.hidden = one !== notice;
  setTimeout(refresh, EVERY);
}

// A form that changed under its reader could lose a note, or put another button under their finger.
function isAnswering() {
  const form = document.querySelector("form.actions");
  if (!form) return false;
  const isChanged = (field) => (field.type === "checkbox" ? !field.checked : field.type !== "hidden" && field.value !== "");
  return form.contains(document.activeElement) || [...form.querySelectorAll("input, textarea")].some(isChanged);
}

function update(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.isEqualNode(fresh)) return;
  if (!old.attributes) return void (old.data = fresh.data);
  // Whether a fold is open is the reader's choice.
  for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  before.forEach((child, index) => (index < after.length ? update(child, after[index]) : child.remove()));
  old.append(...after.slice(before.length));
}

// Selected text that has moved, as a headline does under newer ones, is selected again where it now stands.
function keepingSelection(main, change) {
  const selection = getSelection();
  const selectedText = () => (selection.rangeCount ? selection.getRangeAt(0).toString() : "");
  const selected = main.contains(selection.anchorNode) ? selectedText() : "";
  change(main);
  const start = selected && selectedText() !== selected ? main.textContent.indexOf(selected) : -1;
  if (start >= 0) selection.setBaseAndExtent(...pointAt(main, start), ...pointAt(main, start + selected.length));
}

function pointAt(root, offset) {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && offset > texts.currentNode.length) offset -= texts.currentNode.length;
  return [texts.currentNode, offset];
}

setTimeout(refresh, EVERY);
