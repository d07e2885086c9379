// The line under the board: a link to the position, download and upload, and how safely the profile is stored.

import { find } from "./dom";
import { mayHaveSeparateStorage } from "./frame";
import type { Order, Stored } from "./messages";
import { createNameDialog } from "./name-dialog";
import { sentence, type Words } from "./words";

/** The sentence that says whether the profile is stored, and for how long. */
function createSafetyLine(words: Words) {
  const node = find("#safety");
  const mayBeSeparate = mayHaveSeparateStorage();
  let trouble = "";
  let isPersistent = false;
  let hasAskedToPersist = false;

  function text(): string {
    if (trouble) return `${trouble} ${words.download_to_keep}`;
    const saved = sentence(words, isPersistent ? "saved" : "saved_for_now");
    if (!mayBeSeparate) return saved;
    return `${saved} ${sentence(words, "may_be_separate", { site: location.hostname })}`;
  }

  function draw(): void {
    // A screen reader speaks it each time that it is set.
    if (node.textContent !== text()) node.textContent = text();
    node.classList.toggle("fault", Boolean(trouble));
  }

  async function drawWhenKnown(persistent: Promise<boolean> | undefined): Promise<void> {
    isPersistent = (await persistent?.catch(() => false)) ?? false;
    draw();
  }

  drawWhenKnown(navigator.storage?.persisted());

  return {
    update(stored: Stored): void {
      trouble = stored.trouble;
      draw();
      // Firefox puts the question to the visitor, so it waits until they have something to lose.
      if (!stored.hasNewWork || hasAskedToPersist || trouble || isPersistent) return;
      hasAskedToPersist = true;
      drawWhenKnown(navigator.storage?.persist?.());
    },
  };
}

export function createBar(words: Words, sendOrder: (order: Order) => void) {
  const copyButton = find<HTMLButtonElement>("#copy");
  const linkField = find<HTMLInputElement>("#link");
  const filePicker = find<HTMLInputElement>("#picker");
  const safetyLine = createSafetyLine(words);
  const nameDialog = createNameDialog((name) => sendOrder({ type: "download", player: name }));
  /** The query of a link to the table: undefined before the first table, and null if it would be too long. */
  let link: string | null | undefined;
  let player = "";

  function showNote(text: string): void {
    find("#note").textContent = text;
  }

  async function copyLink(): Promise<void> {
    const address = new URL(`?${link}`, location.href).href;
    try {
      await navigator.clipboard.writeText(address);
      showNote(sentence(words, "copied"));
    } catch {
      // Plain http has no clipboard, and nor has a frame that was not allowed one.
      linkField.hidden = false;
      linkField.value = address;
      linkField.select();
      showNote(sentence(words, document.execCommand("copy") ? "copied" : "copy_by_hand"));
    }
  }

  copyButton.onclick = copyLink;
  find("#download").onclick = () => nameDialog.open(player);
  find("#upload").onclick = () => filePicker.click();
  filePicker.onchange = () => {
    for (const file of filePicker.files ?? []) sendOrder({ type: "upload", file });
    filePicker.value = "";
  };

  return {
    showNote,
    refuseName: nameDialog.refuse,
    setLink(query: string | null): void {
      if (link !== undefined && link !== query) {
        showNote("");
        linkField.hidden = true;
      }
      link = query;
      copyButton.disabled = query === null;
    },
    showStored(stored: Stored): void {
      player = stored.player;
      safetyLine.update(stored);
    },
    /** Hand the profile to the browser's downloads. */
    saveFile(file: Blob, name: string): void {
      nameDialog.close();
      const anchor = document.createElement("a");
      anchor.href = URL.createObjectURL(file);
      anchor.download = name;
      anchor.click();
    },
  };
}
