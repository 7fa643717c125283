// Tells slips of the finger from taps that were meant. Times are in milliseconds.
//
// Only a button that cannot be taken back is guarded, and only just after its meaning has changed.
// An ignored tap is not remembered, so trying again never makes the wait longer.

const REACTION = 500; // Nobody decides on a button that has had its meaning for less time.
const ECHO = 950; // For so long after a tap, another in the same place may be an unmeant repeat.
const DOUBLE_TAP = 300; // Two taps this close together are one gesture, on any button.
const SAME_PLACE = 24; // In pixels.

const meanings = new WeakMap(); // For each guarded button: `since` when it means what it does now.
let obeyedTap; // The latest tap that was not ignored.

// Notes the time for each guarded button whose meaning has changed. That is so if the button is new,
// if the game has `moved`, or if the move that the button sends has lost a card. Gaining a card does
// not count, so a player can pick a card and send it at once.
function noteNewMeanings(moved) {
  for (const button of document.querySelectorAll("main [data-commits], #poll [data-commits]")) {
    const old = meanings.get(button);
    const cards = Number(button.dataset.cards ?? 0);
    const isOutdated = moved && !("lasts" in button.dataset);
    const changed = !old || isOutdated || cards < old.cards;
    if (changed) meanings.set(button, newMeaning());
    meanings.get(button).cards = cards;
  }
}

function newMeaning() {
  const meaning = { since: performance.now() };
  // A slow phone shows the change much later, and the player's time to react begins only then.
  requestAnimationFrame(() => (meaning.since = performance.now()));
  return meaning;
}

// What kind of slip a tap is: "double" or "too-soon". Null for a meant tap.
function slipOf(tap) {
  const sinceTapHere = timeSinceTapInSamePlace(tap);
  if (sinceTapHere < DOUBLE_TAP) return "double";
  if (!("commits" in tap.button.dataset)) return null;
  // A button in a sheet has no such time. It is guarded against an echo of the tap that opened it.
  const changedAt = meanings.get(tap.button)?.since ?? -Infinity;
  if (tap.landed - changedAt < REACTION) return "too-soon";
  if (sinceTapHere >= ECHO) return null;
  const changedUnderFinger = tap.button !== obeyedTap.button || changedAt >= obeyedTap.landed;
  return changedUnderFinger ? "too-soon" : null;
}

// How long before this tap the latest obeyed one ended. Infinity if that was somewhere else.
function timeSinceTapInSamePlace(tap) {
  if (!obeyedTap) return Infinity;
  const distance = Math.hypot(tap.x - obeyedTap.x, tap.y - obeyedTap.y);
  return distance < SAME_PLACE ? tap.landed - obeyedTap.lifted : Infinity;
}

function noteObeyed(tap) {
  obeyedTap = tap;
}
