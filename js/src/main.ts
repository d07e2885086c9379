// The board as an anywidget. The site's pages call `mount` with a host of their own.

import type { AnyModel, InitializeProps, RenderProps } from "@anywidget/types";
import { mount } from "./mount";
import type { Host } from "./protocol";
import { recoverFromSlowStart } from "./slow-start";
import type { Kit, Snapshot } from "./state";

export { mount };

type Model = AnyModel<{ _kit: Kit; _table: string; _echo: number }>;

/** Only a page that was exported from a notebook has this. */
const STORED_STATE = 'script[type="application/vnd.jupyter.widget-state+json"]';

function hostOf(model: Model, el: HTMLElement): Host {
  const snapshot = (): Snapshot => JSON.parse(model.get("_table"));
  return {
    kit: model.get("_kit"),
    snapshot,
    send: (message) => model.send(message),
    listen({ changed, answered }, signal): void {
      model.on("change:_table", changed);
      model.on("msg:custom", answered);
      signal.addEventListener("abort", () => {
        model.off("change:_table", changed);
        model.off("msg:custom", answered);
      });
    },
    // marimo reruns the cells that read a board only when the browser sets a trait.
    moved(): void {
      model.set("_echo", snapshot().revision);
      model.save_changes();
    },
    isExported: Boolean(el.ownerDocument.querySelector(STORED_STATE)),
  };
}

export default {
  initialize({ model }: InitializeProps<{ _echo: number; layout: unknown }>): void {
    // Not awaited: it finds out only once the model has started.
    recoverFromSlowStart(model);
  },
  render({ model, el }: RenderProps) {
    // Not every host passes a signal, but all call the function that render returns.
    let mounted = new AbortController();
    // Another language brings another kit, and a view is built for one.
    function remount(): void {
      const hadFocus = el.matches(":focus-within");
      mounted.abort();
      mounted = new AbortController();
      mount(hostOf(model as Model, el), el, mounted.signal);
      if (hadFocus) el.querySelector<HTMLElement>(".pw-root")?.focus({ preventScroll: true });
    }
    function setHeight(): void {
      el.style.height = model.get("_height") ?? "";
    }
    setHeight();
    remount();
    model.on("change:_height", setHeight);
    model.on("change:_kit", remount);
    return () => {
      model.off("change:_height", setHeight);
      model.off("change:_kit", remount);
      mounted.abort();
    };
  },
};
