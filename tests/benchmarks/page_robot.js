// Plays the page by its buttons, and reports through `note` what it is shown and what it sends.
setInterval(() => {
  const root = document.documentElement;
  const button = (command) => document.querySelector(`[data-command=${command}]:not([aria-disabled])`);
  const cards = (selector) => [...document.querySelectorAll(selector)].map((card) => card.value);
  if (root.dataset.offline) return;
  clock.now += 2000;
  if (!document.querySelector(".your-turn")) return (button("again") ?? button("sit"))?.click();

  const shown = [...cards(".hand button"), "/", ...cards(".bout button")].join(" ");
  const picked = cards(".hand [aria-pressed=true]");
  const now = `${root.dataset.position} ${shown} ${picked}`;
  if (window.last?.now === now && Date.now() < last.time + 1500) return; // The host has yet to answer.
  window.last = { now, time: Date.now() };

  if (button("cheapest")) button("cheapest").click();
  else if (!button("send")) document.querySelectorAll(".hand button")[Date.now() % cards(".hand button").length].click();
  else {
    note({ shown, move: button("send").value });
    button("send").click();
  }
}, 40);
