// The board as an anywidget. The site's pages call `mount` with a host of their own.

import type { AnyModel, RenderProps } from "@anywidget/types";
import { mount } from "./mount";
import type { Host } from "./protocol";
import type { Kit, Snapshot } from "./state";

export { mount };

type Model = AnyModel<{ _kit: Kit; _table: string; _echo: number }>;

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
    exported: Boolean(el.ownerDocument.querySelector(STORED_STATE)),
  };
}

export default {
  render({ model, el }: RenderProps) {
    // Not every host passes a signal, but all call the function that render returns.
    let life = new AbortController();
    // Another language brings another kit, and a view is built for one.
    function remount(): void {
      const focused = el.matches(":focus-within");
      life.abort();
      life = new AbortController();
      mount(hostOf(model as Model, el), el, life.signal);
      if (focused) el.querySelector<HTMLElement>(".pw-root")?.focus({ preventScroll: true });
    }
    remount();
    model.on("change:_kit", remount);
    return () => {
      model.off("change:_kit", remount);
      life.abort();
    };
  },
};
