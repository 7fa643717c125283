// Shows the frames that the host renders, and sends it taps. Nothing here knows the game.

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const STORE = `/${root.dataset.code}/`;
// After the #, a link has the invitation for terminals, which is never sent, and maybe a seat.
const SEAT = /[#&]seat=([\w-]{22,64})/;
const SILENCE = 25000; // The host sends a frame at least every ten seconds.

let socket, watchdog, kept;
let frame = {};
let failures = 0;
let heardAt = 0;

try {
  kept = JSON.parse(localStorage[STORE]);
} catch {} // With no storage, the seat is kept while the page is open.

function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}?page`);
  const seat = location.hash.match(SEAT)?.[1];
  socket.onopen = () => send({ type: "open", code: root.dataset.code, kept, seat });
  socket.onmessage = (event) => show(JSON.parse(event.data));
  socket.onclose = retry;
  watchdog = setTimeout(retry, heardAt ? SILENCE : SILENCE / 2);
}

function hangUp() {
  clearTimeout(watchdog);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

function retry() {
  hangUp();
  if (frame.then === "stop") return;
  if (!frame.then) root.dataset.offline = !heardAt ? "never" : failures < 12 ? "briefly" : "long";
  watchdog = setTimeout(connect, Math.min(100 * 2 ** failures++, 3000));
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function show(next) {
  clearTimeout(watchdog);
  watchdog = setTimeout(retry, SILENCE);
  heardAt = Date.now();
  failures = 0;
  delete root.dataset.offline;
  const moved = next.position !== frame.position;
  if (next.turn && !frame.turn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  frame = next;

  const hadFocus = document.activeElement;
  for (const [id, html] of Object.entries(frame.parts)) {
    const template = document.createElement("template");
    template.innerHTML = html;
    morph(byId(id), template.content);
  }
  if (moved) {
    shownAt = performance.now();
    // On a small screen, what matters now would otherwise lie behind the dock.
    document.querySelector(".your-turn .hand, .loser")?.scrollIntoView({ block: "nearest" });
  }
  if (!hadFocus.isConnected) document.querySelector("[data-home]")?.focus({ preventScroll: true });
  for (const input of document.querySelectorAll("[data-link]")) {
    const link = location.origin + location.pathname + location.hash.replace(SEAT, "");
    input.value = `${link}${link.includes("#") ? "&" : "#"}seat=${input.dataset.link}`;
  }
  document.title = frame.title;
  root.lang = frame.language;
  root.dataset.position = frame.position ?? 0;
  announce(frame.say ?? []);
  if (frame.kept && !frame.kept.borrowed) keep(frame.kept);
}

function keep(next) {
  if (SEAT.test(location.hash)) history.replaceState(null, "", location.href.replace(SEAT, ""));
  // With nothing new to store, this tab must not write over what another tab has stored.
  if (JSON.stringify(next) === JSON.stringify(kept)) return;
  kept = next;
  try {
    localStorage[STORE] = JSON.stringify(kept);
  } catch {}
}

function announce(sentences) {
  const speech = byId("speech");
  for (const text of sentences) {
    speech.append(Object.assign(document.createElement("p"), { textContent: text }));
  }
  while (speech.children.length > 20) speech.firstChild.remove();
}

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
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morph(old, fresh);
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

// Slips. A run of presses in one place means what its first press meant, and means it once.
const FIRST_ECHO = 800;
const NEXT_ECHO = 350;
const REACTION = 250; // Nobody decides on what has been on show for less.
const LOOK = 1500; // The result of a game is not tapped away unseen.
const WOBBLE = 30;

let run, pressed;
let shownAt = 0;

// A press is judged by what was on show when the finger landed, however long it stays.
const landing = () => ({ position: frame.position, at: performance.now() });

function isSlip({ command, commits }, value, { clientX: x, clientY: y }) {
  const { position, at } = pressed ?? landing(); // A screen reader clicks with no press.
  pressed = null;
  const meaning = [frame.position, command, value].join();
  const inRun = run && at < run.ends && Math.hypot(x - run.x, y - run.y) < WOBBLE;
  if (inRun && (meaning !== run.meaning || at - run.at < NEXT_ECHO)) {
    Object.assign(run, { at, ends: Math.max(run.ends, at + NEXT_ECHO) });
    return true;
  }
  run = { x, y, meaning, at, ends: at + FIRST_ECHO };
  const hasty = commits !== undefined && at - shownAt < (command === "again" ? LOOK : REACTION);
  return hasty || position !== frame.position;
}

addEventListener("pointerdown", () => (pressed = landing()));

addEventListener("keydown", (event) => {
  const pressesButton = ["Enter", " "].includes(event.key) && event.target.matches("button");
  if (event.repeat && pressesButton) return event.preventDefault();
  pressed = landing();
  if (!pressesButton && run) run.ends = 0;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && event.target.matches("main button")) {
    const buttons = [...document.querySelectorAll("main button")];
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  }
});

const closeSheet = () => document.querySelector("dialog[open]")?.close();

function openSheet(name) {
  byId(name).closest("dialog").showModal();
  if (!history.state) history.pushState("sheet", ""); // Back then closes it, not the page.
}

addEventListener("popstate", closeSheet);

addEventListener("click", (event) => {
  if (event.target.matches("[data-link]")) event.target.select();
  // A click on the dialog itself is on its backdrop.
  const button = event.target.matches("dialog[open]") ? event.target : event.target.closest("button");
  if (!button) return;
  event.preventDefault();
  const { command = "close" } = button.dataset;
  const value = button.form?.elements[0].value ?? button.value;
  if (isSlip(button.dataset, value, event) || button.matches(".button[aria-disabled]")) return;

  closeSheet();
  if (command === "open") openSheet(value);
  else if (command === "reconnect") location.reload();
  else if (command !== "close") send({ type: "tap", command, value, position: frame.position });
});

// A phone that wakes may hold a socket that died while it slept.
function wake() {
  const stale = Date.now() - heardAt > SILENCE / 2 || socket.readyState !== WebSocket.OPEN;
  if (!document.hidden && stale && frame.then !== "stop") connect();
}

if (root.dataset.code) {
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("hashchange", connect);
  connect();
}
