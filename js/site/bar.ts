// The line under the board: a link to the position, and how safely the profile is stored.
// Download and Upload are in the board's menu, and come out on this line when a visitor needs them at hand.

import type { HostTool } from "../src/protocol";
import type { Snapshot } from "../src/state";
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

/** `isForLessons` says that the page holds work that a pupil may have to hand in. */
export function createBar(words: Words, isForLessons: boolean, sendOrder: (order: Order) => void) {
  const copyButton = find<HTMLButtonElement>("#copy");
  const linkField = find<HTMLInputElement>("#link");
  const filePicker = find<HTMLInputElement>("#picker");
  const safetyLine = createSafetyLine(words);
  const nameDialog = createNameDialog((name) => sendOrder({ type: "download", player: name }));
  /** The query of a link to the table: undefined before the first table, and null if it would be too long. */
  let link: string | null | undefined;
  let player = "";
  let hasMenu = true;
  let isStored = true;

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

  function drawButtons(): void {
    find("#download").hidden = hasMenu && isStored && !isForLessons;
    find("#upload").hidden = hasMenu;
  }

  const download = () => nameDialog.open(player);
  const upload = () => filePicker.click();
  const tools: HostTool[] = [
    { name: "download", label: sentence(words, "download"), icon: "download", use: download },
    { name: "upload", label: sentence(words, "upload"), icon: "upload", use: upload },
  ];

  drawButtons();
  copyButton.onclick = copyLink;
  find("#download").onclick = download;
  find("#upload").onclick = upload;
  filePicker.onchange = () => {
    for (const file of filePicker.files ?? []) sendOrder({ type: "upload", file });
    filePicker.value = "";
  };

  return {
    tools,
    showNote,
    refuseName: nameDialog.refuse,
    /** Show the buttons and the words that suit a table. */
    suit(table: Snapshot): void {
      const isReadOnly = table.options.includes("read_only");
      find("#keeping").hidden = isReadOnly;
      find("#safety").hidden = isReadOnly;
      hasMenu = Object.keys(table.tools).length > 0;
      drawButtons();
    },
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
      isStored = !stored.trouble;
      drawButtons();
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
