// Replaces the page's content in place, so that a reader keeps their scroll position and focus.
"use strict";

const EVERY = 30_000;
const PATIENCE = 60_000;

async function refresh() {
  const lost = document.getElementById("lost");
  try {
    // Without the login that the address bar may hold, which fetch refuses.
    const address = location.origin + location.pathname + location.search;
    const reply = await fetch(address, { signal: AbortSignal.timeout(PATIENCE) });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const fresh = page.getElementById("main");
    if (!fresh) throw new Error(`no page in a ${reply.status} answer`);
    swap(document.getElementById("main"), fresh);
    document.title = page.title;
    lost.hidden = true;
  } catch {
    // A page on the wall must not stay green after its server has gone.
    lost.hidden = false;
    document.title = lost.textContent;
  }
  setTimeout(refresh, EVERY);
}

function swap(old, fresh) {
  const parts = (root) => [...root.querySelectorAll("a, summary, details, .scroll")];
  const before = parts(old).map((part) => ({
    tag: part.tagName,
    open: part.open,
    left: part.scrollLeft,
    top: part.scrollTop,
    focused: part === document.activeElement,
  }));
  old.replaceWith(fresh);
  parts(fresh).forEach((part, index) => {
    const was = before[index];
    if (was?.tag !== part.tagName) return;
    if (was.open) part.open = true;
    part.scrollTo(was.left, was.top);
    if (was.focused) part.focus({ preventScroll: true });
  });
}

setTimeout(refresh, EVERY);
