// Shows the frames that the host renders, and sends it taps. Nothing here knows the game.

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const STORE = `/${root.dataset.code}/`;
// A seat's own link has the seat's token after the #.
const SEAT = /[#&]seat=([\w-]{22,64})/;
const SILENCE = 25000; // The host sends a frame at least every ten seconds.
const BRIEF_FAILURES = 12; // So many tries to connect take about half a minute.

let socket, watchdog, kept, drawnPosition;
let undrawn; // The parts that have come since the page was last drawn.
let unlogged = ""; // Likewise the log's entries, newest first.
let frame = {};
let failures = 0;
let heardAt = 0;

try {
  kept = JSON.parse(sessionStorage[STORE] ?? localStorage[STORE]);
} catch {} // With no storage, the seat is kept while the page is open.

function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}?page`);
  const seat = location.hash.match(SEAT)?.[1];
  socket.onopen = () => send({ type: "open", code: root.dataset.code, kept, seat });
  socket.onmessage = (event) => hear(JSON.parse(event.data));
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
  if (!frame.then) root.dataset.offline = outage();
  const pause = Math.min(100 * 2 ** failures, 3000);
  failures += 1;
  watchdog = setTimeout(connect, pause);
}

// Which of the banner's sentences fits the lost connection.
function outage() {
  if (!heardAt) return "never";
  return failures < BRIEF_FAILURES ? "briefly" : "long";
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function hear(next) {
  clearTimeout(watchdog);
  watchdog = setTimeout(retry, SILENCE);
  heardAt = Date.now();
  failures = 0;
  delete root.dataset.offline;
  if (next.got_maija && !frame.got_maija) chime(MAIJA_TUNE);
  else if (next.turn && !frame.turn) chime(TURN_TUNE);
  frame = next;
  document.title = frame.title;
  root.lang = frame.language;
  announce(frame.say ?? []);
  if (frame.kept) keep(frame.kept);
  // Frames that pile up are drawn as one, or a slow phone would fall behind and miss the host's ping.
  if (!undrawn) setTimeout(draw);
  undrawn = { ...undrawn, ...frame.parts };
  if (frame.parts.log) unlogged = ""; // A whole log has the earlier entries in it.
  if (frame.logged) unlogged = frame.logged + unlogged;
}

function draw() {
  const hadFocus = document.activeElement;
  const parts = undrawn;
  const position = frame.position ?? 0;
  const moved = position !== drawnPosition;
  undrawn = null;
  for (const [id, html] of Object.entries(parts)) {
    const template = document.createElement("template");
    template.innerHTML = html;
    morph(byId(id), template.content);
  }
  document.querySelector("#log ol").insertAdjacentHTML("afterbegin", unlogged);
  unlogged = "";
  if (moved) shownAt = performance.now();
  // A button can also come up within a position, as Pass does when the last card is put back.
  for (const button of document.querySelectorAll("main [data-commits]")) button.cameAt ??= performance.now();
  fit(moved);
  if (!hadFocus.isConnected) document.querySelector("[data-home]")?.focus({ preventScroll: true });
  for (const input of document.querySelectorAll("[data-link]")) {
    input.value = `${location.origin}${location.pathname}#seat=${input.dataset.link}`;
  }
  root.dataset.position = drawnPosition = position;
}

// Stores who this guest is, for the next time that the page opens.
function keep(next) {
  if (SEAT.test(location.hash)) history.replaceState(null, "", location.href.replace(SEAT, ""));
  // With nothing new to store, this tab must not write over what another tab has stored.
  if (JSON.stringify(next) === JSON.stringify(kept)) return;
  kept = next;
  try {
    (kept.borrowed ? sessionStorage : localStorage)[STORE] = JSON.stringify(kept);
  } catch {}
}

// The borrower starts afresh, and the owner's seat waits in the browser's own store.
function lendOrGiveBack() {
  if (kept.borrowed) sessionStorage.removeItem(STORE);
  else keep({ borrowed: true, language: kept.language });
  location.reload();
}

function announce(sentences) {
  const speech = byId("speech");
  for (const text of sentences) speech.append(Object.assign(document.createElement("p"), { textContent: text }));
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

// Small screens. While something overflows, the style sheet saves room step by step.
const SAVINGS = ["faces", "cards", "words", "seats", "all"];

// Within one position room is never taken back, so that cards stay under the finger.
function fit(afresh) {
  const overflows = (box) => box.firstElementChild.offsetHeight > box.clientHeight + 1;
  if (afresh) root.className = "";
  for (const saving of SAVINGS) {
    // The last step hides the other players, which only a lead that is still unanswered is worth.
    const boxes = document.querySelectorAll(saving === "all" ? ".scrolls:has(.bout:not(.past))" : ".scrolls");
    const dockIsCut = document.querySelector(".dock")?.getBoundingClientRect().bottom > innerHeight + 1;
    if (dockIsCut || [...boxes].some(overflows)) root.classList.add(`small-${saving}`);
  }
  countHidden();
}

// Tells each box that scrolls how many of its items are out of sight, which the style sheet shows.
function countHidden() {
  for (const box of document.querySelectorAll(".scrolls")) {
    const { top, bottom } = box.getBoundingClientRect();
    const items = [...box.querySelectorAll("li, tr, p, .hand button")].map((it) => it.getBoundingClientRect());
    box.dataset.above = items.filter((item) => item.height && item.top < top - 4).length || "";
    box.dataset.below = items.filter((item) => item.bottom > bottom + 4).length || "";
  }
}

addEventListener("resize", () => fit(true));
for (const moved of ["scroll", "animationend"]) addEventListener(moved, countHidden, true);

// Being noticed. A browser allows sound only after a tap, and a wake lock only on a secure page.
const TURN_TUNE = [659, 880];
const MAIJA_TUNE = [311, 294, 277, 196];

let audio, awake;

function chime(tune) {
  if (!audio) return;
  navigator.vibrate?.(80);
  if (kept.muted || audio.state !== "running") return;
  tune.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.4);
  });
}

async function stayAwake() {
  if (awake?.released !== false) awake = await navigator.wakeLock?.request().catch(() => {});
}

addEventListener("click", stayAwake);
addEventListener("click", () => (audio ??= new AudioContext()).resume());

// Slips. Times are in milliseconds, and a press is judged by when its finger landed.
const ECHO = 1000; // For so long after a press, another in the same place may be its echo.
const DOUBLE_TAP = 500;
const REACTION = 500; // Nobody decides on what has been on show for less.
const LOOK = 1500; // The result of a game is not tapped away unseen.
const WOBBLE = 30;

let presses = [];
let shownAt = 0;

const meaningOf = (button) => button && `${button.dataset.command} ${button.value}`;
const meaningAt = ({ x, y }) => meaningOf(document.elementFromPoint(x, y)?.closest("button"));

// Notes where and when a finger or a key came down, and on which button.
function land(event, { x, y }) {
  const meaning = meaningOf(event.target.closest("button"));
  const at = event.timeStamp;
  presses = [...presses.filter((it) => at - it.lifted < ECHO), { x, y, meaning, at, lifted: at }];
}

// Whether the latest press was an echo of another, or came too soon to be meant for this button.
function isSlip(button) {
  const press = presses.at(-1);
  const near = presses.filter((it) => it !== press && Math.hypot(it.x - press.x, it.y - press.y) < WOBBLE);
  const meantSince = Math.max("lasts" in button.dataset ? 0 : shownAt, button.cameAt ?? 0);
  const onShowFor = button.closest("main") ? press.at - meantSince : Infinity;
  if ("commits" in button.dataset) {
    return near.length > 0 || onShowFor < (button.dataset.command === "again" ? LOOK : REACTION);
  }
  const repeats = (it) => it.meaning === meaningOf(button) && press.at - it.lifted < DOUBLE_TAP;
  return onShowFor < 0 || near.some((it) => repeats(it) || it.meaning !== meaningAt(it));
}

function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

addEventListener("pointerdown", (event) => land(event, event));
addEventListener("pointerup", (event) => Object.assign(presses.at(-1) ?? {}, { lifted: event.timeStamp }));

addEventListener("keydown", (event) => {
  const pressesButton = ["Enter", " "].includes(event.key) && event.target.matches("button");
  if (event.repeat && pressesButton) return event.preventDefault();
  if (pressesButton) land(event, middleOf(event.target));
  else presses = [];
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
  // A screen reader clicks with no press before it.
  const last = presses.at(-1);
  if (!last || last.clicked || event.timeStamp - last.lifted > ECHO) land(event, middleOf(button));
  presses.at(-1).clicked = true;
  if (button.matches(".button[aria-disabled]")) return;
  if (isSlip(button)) {
    // The button is dim for as long as another tap on it would also be ignored.
    if ("commits" in button.dataset) button.animate({ opacity: [0.3, 0.3, 1] }, ECHO);
    return;
  }

  closeSheet();
  if (command === "review") openSheet(command); // The host fills it in when it hears of the tap.
  if (command === "open") openSheet(value);
  else if (command === "lend") lendOrGiveBack();
  else if (command === "reconnect") location.reload();
  else if (command !== "close") send({ type: "tap", command, value, position: drawnPosition });
});

// A phone that wakes may hold a socket that died while it slept.
function wake() {
  const stale = Date.now() - heardAt > SILENCE / 2 || socket.readyState !== WebSocket.OPEN;
  if (!document.hidden && stale && frame.then !== "stop") connect();
  stayAwake();
}

if (root.dataset.code) {
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("hashchange", connect);
  connect();
}
