// Quiet sounds for the player's own moves. Web Audio makes them, so there is nothing to download.

import type { Snapshot } from "./state";
import type { View } from "./view";

/** A pitch in hertz; when it starts and how long it rings, in seconds; and how loud it is, from 0 to 1. */
type Note = [pitch: number, start: number, length: number, volume: number];

const DRAW: Note[] = [[294, 0, 0.08, 0.07]];
const PAIR: Note[] = [
  [659, 0, 0.14, 0.05],
  [880, 0.07, 0.22, 0.05],
];
const WIN: Note[] = [
  [523, 0, 0.3, 0.05],
  [659, 0.12, 0.3, 0.05],
  [784, 0.24, 0.3, 0.05],
  [1047, 0.36, 0.9, 0.06],
];
/** A note that starts or ends at once would click. */
const RISE_SECONDS = 0.008;
const SILENCE = 0.0001;
/** A running context keeps the loudspeaker on, so it rests after so long. */
const IDLE_MS = 10_000;

/** Return the notes for a change of the table. Only a step forward in one game has any. */
function notesFor(before: Snapshot, now: Snapshot): Note[] {
  if (now.game !== before.game || now.moves <= before.moves || now.past || before.past) return [];
  const hasMetChallenge = now.ending?.tone === "good" && before.ending?.tone !== "good";
  if (now.status === "won" || hasMetChallenge) return WIN;
  return now.gone.length > before.gone.length ? PAIR : DRAW;
}

function playNote(context: AudioContext, [pitch, start, length, volume]: Note): void {
  const time = context.currentTime + start;
  const oscillator = context.createOscillator();
  const loudness = context.createGain();
  oscillator.type = "triangle";
  oscillator.frequency.value = pitch;
  loudness.gain.setValueAtTime(0, time);
  loudness.gain.linearRampToValueAtTime(volume, time + RISE_SECONDS);
  loudness.gain.exponentialRampToValueAtTime(SILENCE, time + length);
  oscillator.connect(loudness).connect(context.destination);
  oscillator.start(time);
  oscillator.stop(time + length);
}

/** Return a function that plays the sound for a change of the table, if sounds are on. */
export function createSounds(view: View, root: HTMLElement, signal: AbortSignal) {
  let context: AudioContext | undefined;
  let idleTimer: number | undefined;

  /** Return the context, running. There is none if sounds are off, or if the browser has no Web Audio. */
  function wake(): AudioContext | undefined {
    if (!view.isOn("sound") || typeof AudioContext === "undefined") return undefined;
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {});
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => context?.suspend(), IDLE_MS);
    return context;
  }

  // Safari starts audio only during a click or a key, and Python answers after that.
  for (const type of ["pointerup", "click", "keydown"]) root.addEventListener(type, wake, { capture: true });
  signal.addEventListener("abort", () => {
    clearTimeout(idleTimer);
    context?.close();
  });

  return (before: Snapshot, now: Snapshot): void => {
    const notes = notesFor(before, now);
    const running = notes.length ? wake() : undefined;
    if (running) for (const note of notes) playNote(running, note);
  };
}
