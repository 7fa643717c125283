// Gets the player's attention: plays tunes, vibrates, and keeps the screen awake.
// A browser allows sound only after a tap, and a wake lock only on a secure page.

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

// An iPhone that sleeps or takes a call leaves the sound "interrupted" until it is resumed.
function resumeSound() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

// Makes sound possible. This must run during a tap.
function allowSound() {
  if (audio?.state === "interrupted") {
    // Resuming has not helped, so start afresh.
    audio.close();
    audio = null;
  }
  audio ??= new AudioContext();
  resumeSound();
}

addEventListener("click", stayAwake);
addEventListener("click", allowSound);
