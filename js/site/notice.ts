// Whether the page is loading, ready or stopped, and the notice that says why it has stopped.

import { find } from "./dom";

type State = "loading" | "ready" | "failed";

interface WayOut {
  label: string;
  take(): void;
}

export function pageState(): State {
  return find("#table").dataset.state as State;
}

export function setPageState(state: State): void {
  const failed = state === "failed";
  find("#table").dataset.state = state;
  find("#board").inert = failed;
  find("#board").ariaHidden = failed ? "true" : null;
  find<HTMLFieldSetElement>("#keeping").disabled = state !== "ready";
  find("#notice").hidden = !failed;
}

/** Cover the table with a notice. One that is already there stays, since it has the first cause. */
export function showNotice(title: string, reason: string, wayOut?: WayOut): void {
  if (pageState() === "failed") return;
  find("#notice h2").textContent = title;
  find("#notice p").textContent = reason;
  const button = find("#notice button");
  button.hidden = !wayOut;
  button.textContent = wayOut?.label ?? "";
  button.onclick = wayOut?.take ?? null;
  setPageState("failed");
}
