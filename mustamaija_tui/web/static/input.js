// Turns taps, clicks and keys into what the buttons do, or says why a tap did nothing.

const EXPLANATION_TIME = 2500; // In milliseconds.

let explanationTimer;
let press; // Where and when a finger or the mouse came down, until its click comes.

// An iPhone's keyboard gives its events the time 0.
const timeOf = (event) => event.timeStamp || performance.now();

// The tap that caused a click on this button: its place, and when the finger landed and lifted.
function tapOf(click, button) {
  const lifted = timeOf(click);
  if (press) return { ...press, lifted, button };
  // A key or a screen reader clicks with no press before it.
  const { left, top, width, height } = button.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, landed: lifted, lifted, button };
}

function onClick(event) {
  if (event.target.matches("[data-link]")) event.target.select();
  // A click on the dialog itself is on its backdrop, which acts as a Close button.
  const button = event.target.matches("dialog[open]") ? event.target : event.target.closest("button");
  const tap = button && tapOf(event, button);
  press = null;
  if (!button) return;
  event.preventDefault();
  const slip = slipOf(tap);
  if (slip) {
    explainIgnored(button, slip);
  } else if (button.dataset.hindrance) {
    document.querySelector("#ignored .hindered").textContent = button.dataset.hindrance;
    explainIgnored(button, "hindered");
  } else {
    noteObeyed(tap);
    obey(button);
  }
}

function obey(button) {
  const { command = "close" } = button.dataset;
  const value = button.form?.elements[0].value ?? button.value;
  hideExplanations();
  if (command === "reconnect") return location.reload();
  if (command === "open") return openSheet(value);
  if (command === "close") return closeSheet();
  if (command === "review") openSheet(command); // The host fills it in when it hears of the tap.
  else closeSheet();
  if (isConnected()) send({ type: "tap", command, value, position: drawnPosition });
  else explainIgnored(button, "unsent");
}

// Dims the button for a moment, and shows and speaks the sentence whose class is `reason`.
function explainIgnored(button, reason) {
  const sentence = document.querySelector(`#ignored .${reason}`);
  hideExplanations();
  (openedSheet() ?? document.body).append(byId("ignored")); // An open sheet covers all else.
  sentence.classList.add("shown");
  explanationTimer = setTimeout(hideExplanations, EXPLANATION_TIME);
  button.animate({ opacity: [0.3, 1] }, { duration: REACTION, easing: "step-end" });
  announce([sentence.textContent]);
}

function hideExplanations() {
  clearTimeout(explanationTimer);
  document.querySelector("#ignored .shown")?.classList.remove("shown");
}

function onKey(event) {
  press = null;
  const pressesButton = ["Enter", " "].includes(event.key) && event.target.matches("button");
  if (event.repeat && pressesButton) event.preventDefault(); // A held key presses only once.
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && event.target.matches("main button")) {
    const buttons = [...document.querySelectorAll("main button")];
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  }
}

addEventListener("pointerdown", (event) => (press = { x: event.x, y: event.y, landed: timeOf(event) }));
addEventListener("pointercancel", () => (press = null)); // The finger went on to scroll.
addEventListener("click", onClick);
addEventListener("keydown", onKey);
