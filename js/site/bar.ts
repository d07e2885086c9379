// The line under the board: a link to the position, the profile's way in and out, and how safe it is here.

import { remember } from "./memory";
import type { Order } from "./messages";

export function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

export function createBar(order: (order: Order) => void) {
  const note = find("#note");
  const safety = find("#safety");
  const copy = find<HTMLButtonElement>("#copy");
  const linkField = find<HTMLInputElement>("#link");
  const picker = find<HTMLInputElement>("#picker");
  let link: string | null | undefined;
  let lasting = false;
  navigator.storage?.persisted().then(
    (persisted) => {
      lasting = persisted;
    },
    () => {},
  );

  function say(words: string): void {
    note.textContent = words;
  }

  copy.onclick = async () => {
    const address = new URL(`?${link}`, location.href).href;
    try {
      await navigator.clipboard.writeText(address);
      say("Copied.");
    } catch {
      // Plain http has no clipboard, and nor has a frame that was not allowed one.
      Object.assign(linkField, { hidden: false, value: address }).select();
      say(document.execCommand("copy") ? "Copied." : "Copy it from the box.");
    }
  };
  find("#another").hidden = new URLSearchParams(location.search.toLowerCase()).get("puzzle") !== "";
  find("#another").onclick = () => {
    remember("");
    location.reload();
  };
  find("#download").onclick = () => order({ type: "download" });
  find("#upload").onclick = () => picker.click();
  picker.onchange = () => {
    for (const file of picker.files ?? []) order({ type: "upload", file });
    picker.value = "";
  };

  return {
    say,
    showLink(query: string | null): void {
      if (link !== undefined && link !== query) {
        say("");
        linkField.hidden = true;
      }
      link = query;
      copy.disabled = query === null;
    },
    showSafety(trouble: string): void {
      const kept = `Saved in this browser${lasting ? "" : ", which may delete it"}.`;
      const words = trouble ? `${trouble} Download your profile to keep it.` : kept;
      if (safety.textContent !== words) safety.textContent = words; // it is spoken at each change
      safety.classList.toggle("fault", Boolean(trouble));
    },
    offer(file: Blob): void {
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: "profile.pyramid" }).click();
    },
  };
}
