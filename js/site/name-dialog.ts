// The dialog that asks for the player's name before their profile is downloaded.

import { find } from "./dom";

export function createNameDialog(download: (player: string) => void) {
  const dialog = find<HTMLDialogElement>("#name-dialog");
  const field = find<HTMLInputElement>("#player");
  /** Python has yet to answer, so a second click must not start a second download. */
  let isWaiting = false;

  function showError(reason: string): void {
    find("#name-error").textContent = reason;
    field.ariaInvalid = reason ? "true" : null;
  }

  // Enter in the field clicks this button too. A sandboxed frame would block the form's own event.
  find("#name-confirm").onclick = (event) => {
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    download(field.value);
  };
  find("#name-cancel").onclick = () => dialog.close();
  field.oninput = () => showError("");

  return {
    open(player: string): void {
      isWaiting = false;
      field.value = player;
      showError("");
      dialog.showModal();
      field.select();
    },
    refuse(reason: string): void {
      isWaiting = false;
      showError(reason);
      field.focus();
    },
    close: () => dialog.close(),
  };
}
