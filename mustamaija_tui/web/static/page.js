// Keeps the connection, and shows the frames that the host renders. Nothing here knows the game.
// The scripts in this folder are served as one, so each can call the others' functions.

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
  kept = JSON.parse(localStorage[STORE]);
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

function isConnected() {
  return socket?.readyState === WebSocket.OPEN;
}

function send(message) {
  if (isConnected()) socket.send(JSON.stringify(message));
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
  root.toggleAttribute("data-game", document.querySelector(".game") !== null);
  fit(moved);
  if (!hadFocus.isConnected) document.querySelector("[data-home]")?.focus({ preventScroll: true });
  for (const input of document.querySelectorAll("[data-link]")) {
    input.value = `${location.origin}${location.pathname}#seat=${input.dataset.link}`;
  }
  root.dataset.position = drawnPosition = position;
  noteNewMeanings(moved);
}

// Stores who this guest is, for the next time that the page opens.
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
  for (const text of sentences) speech.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (speech.children.length > 20) speech.firstChild.remove();
}

// A phone that wakes may hold a socket that died while it slept.
function wake() {
  const stale = Date.now() - heardAt > SILENCE / 2 || !isConnected();
  if (!document.hidden && stale && frame.then !== "stop") connect();
  stayAwake();
  resumeSound();
}

if (root.dataset.code) {
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("hashchange", connect);
  connect();
}
