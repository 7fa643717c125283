// Fits the game on a small screen. While something overflows, the style sheet saves room step by
// step. Each step is a class on the root element, such as "small-hand".

const SAVINGS = ["piles", "hand", "faces", "cards", "words", "seats", "all"];
const SLACK = 4; // An item is still in sight when this many pixels of it are cut off.

const scrollingBoxes = () => [...document.querySelectorAll(".scrolls")];
const overflows = (box) => box.firstElementChild.offsetHeight > box.clientHeight + 1;

// Takes as many steps as are needed. Steps are undone only `afresh`, for a new position or a new
// size of screen, so that the cards stay under the finger while a move is built.
function fit(afresh) {
  if (afresh) root.className = "";
  for (const saving of SAVINGS) {
    if (isNeeded(saving)) root.classList.add(`small-${saving}`);
  }
  if (afresh) enlargeCards();
  // What still overflows is scrolled, and gets a margin for the counts of what is out of sight.
  if (scrollingBoxes().some(overflows)) root.classList.add("scrolling");
  countHidden();
}

// A late step may free so much room that the cards can grow again.
function enlargeCards() {
  for (const saving of ["cards", "faces", "hand", "piles"]) {
    if (!root.classList.contains(`small-${saving}`)) continue;
    root.classList.remove(`small-${saving}`);
    if (isNeeded(saving)) return root.classList.add(`small-${saving}`);
  }
}

function isNeeded(saving) {
  const dockIsCut = document.querySelector(".dock")?.getBoundingClientRect().bottom > innerHeight + 1;
  if (dockIsCut) return true;
  const crowded = scrollingBoxes().filter(overflows);
  // The last step hides the other players. That is worth it only to show an unanswered lead.
  if (saving === "all") return crowded.some((box) => box.querySelector(".bout:not(.past)"));
  return crowded.length > 0;
}

// Tells each box that scrolls how many of its items are out of sight, which the style sheet shows.
function countHidden() {
  for (const box of scrollingBoxes()) {
    const top = restingTop(box) + box.scrollTop - SLACK;
    const bottom = top + box.clientHeight + 2 * SLACK;
    const items = [...box.querySelectorAll("li, tr, p, .hand button")].filter((item) => item.offsetHeight);
    setCount(box, "above", items.filter((item) => restingTop(item) < top).length);
    setCount(box, "below", items.filter((item) => restingTop(item) + item.offsetHeight > bottom).length);
  }
}

function setCount(box, side, count) {
  if (count && overflows(box)) box.dataset[side] = count;
  else delete box.dataset[side];
}

// The top of an element's place in the layout, whatever scrolling or animation does to it now.
function restingTop(element) {
  return element ? element.offsetTop + restingTop(element.offsetParent) : 0;
}

addEventListener("resize", () => fit(true));
addEventListener("scroll", countHidden, true);
