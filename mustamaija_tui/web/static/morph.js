// Updates the page in place, from HTML that the host has rendered.

// Changes only what differs, so that focus, typing and running animations are not disturbed.
function morph(parent, wanted) {
  const identity = (node) => `${node.nodeName} ${node.dataset?.key}`;
  const unused = [...parent.childNodes];
  const nodes = [...wanted.childNodes].map((fresh) => {
    const index = unused.findIndex((old) => identity(old) === identity(fresh));
    if (index < 0) return fresh;
    const [old] = unused.splice(index, 1);
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
      return old;
    }
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    // What is inside a part of its own is sent apart from what surrounds it.
    if (!fresh.hasAttribute("data-part")) morph(old, fresh);
    return old;
  });
  for (const node of unused) node.remove();
  nodes.forEach((node, index) => {
    // Moving an element would blur it, so text that is in its way makes room.
    const inTheWay = () => parent.childNodes[index];
    while (node.isConnected && inTheWay() !== node && inTheWay() instanceof Text) inTheWay().remove();
    if (inTheWay() !== node) parent.insertBefore(node, inTheWay() ?? null);
  });
}
