// The line under the board: a link to the position, the profile's way in and out, and how safe it is here.

import { fill } from "./download";
import { outerSite } from "./memory";
import type { Order } from "./messages";

export function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

export function createBar(words: Record<string, string>, order: (order: Order) => void) {
  const note = find("#note");
  const safety = find("#safety");
  const copy = find<HTMLButtonElement>("#copy");
  const linkField = find<HTMLInputElement>("#link");
  const picker = find<HTMLInputElement>("#picker");
  const outer = outerSite();
  let link: string | null | undefined;
  let trouble = "";
  let lasting = false;
  let asked = false;

  function say(text = ""): void {
    note.textContent = text;
  }

  function showSafety(): void {
    const apart = fill(words, outer ? "saved_for" : "saved_apart", {
      outer: outer ?? "",
      site: location.hostname,
    });
    const own = lasting ? words.saved : words.saved_for_now;
    const kept = outer === null ? own : `${apart} ${lasting ? "" : words.for_now}`;
    const text = trouble ? `${trouble} ${words.download_to_keep}` : (kept ?? "");
    if (safety.textContent !== text) safety.textContent = text; // it is spoken at each change
    safety.classList.toggle("fault", Boolean(trouble));
  }

  async function learn(answer: Promise<boolean> | undefined): Promise<void> {
    lasting = (await answer?.catch(() => false)) ?? false;
    showSafety();
  }

  copy.onclick = async () => {
    const address = new URL(`?${link}`, location.href).href;
    try {
      await navigator.clipboard.writeText(address);
      say(words.copied);
    } catch {
      // Plain http has no clipboard, and nor has a frame that was not allowed one.
      Object.assign(linkField, { hidden: false, value: address }).select();
      say(document.execCommand("copy") ? words.copied : words.copy_by_hand);
    }
  };
  find("#download").onclick = () => order({ type: "download" });
  find("#upload").onclick = () => picker.click();
  picker.onchange = () => {
    for (const file of picker.files ?? []) order({ type: "upload", file });
    picker.value = "";
  };
  learn(navigator.storage?.persisted());

  return {
    say,
    showLink(query: string | null): void {
      if (link !== undefined && link !== query) {
        say();
        linkField.hidden = true;
      }
      link = query;
      copy.disabled = query === null;
    },
    stored(problem: string, work: boolean): void {
      trouble = problem;
      showSafety();
      // Firefox puts the question to the visitor, so it waits until they have something to lose.
      if (asked || !work || trouble || lasting) return;
      asked = true;
      learn(navigator.storage?.persist?.());
    },
    offer(file: Blob): void {
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: "profile.pyramid" }).click();
    },
  };
}
