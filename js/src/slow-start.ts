// If a model takes two seconds to start, anywidget 0.11 drops every later message from Python, while the
// model's views still draw and send. This connects such a model to its messages again.

import type { AnyModel } from "@anywidget/types";

/** What anywidget gives a widget in place of ipywidgets' own model. */
type ModelProxy = AnyModel<{ _echo: number; layout: unknown }>;

/** The parts of ipywidgets' model that the proxy lacks. A page with no kernel has no comm. */
interface JupyterModel {
  comm?: { on_msg(handle: (message: unknown) => unknown): void; send(data: object): void };
  _handle_comm_msg(message: unknown): Promise<void>;
}

const EMPTY_MESSAGE = { content: { data: {} } };

/** Return ipywidgets' model, which only a listener to a change is given. Hosts such as marimo have none. */
function jupyterModelOf(proxy: ModelProxy): JupyterModel | undefined {
  if (typeof proxy.get("layout") !== "object") return undefined;
  let found: JupyterModel | undefined;
  const listener = (model: JupyterModel) => {
    found = model;
  };
  const echo = proxy.get("_echo");
  proxy.on("change", listener);
  proxy.set("_echo", echo + 1);
  proxy.set("_echo", echo);
  proxy.off("change", listener);
  return found;
}

async function dropsMessages(model: JupyterModel): Promise<boolean> {
  try {
    await model._handle_comm_msg(EMPTY_MESSAGE);
    return false;
  } catch {
    return true;
  }
}

export async function recoverFromSlowStart(proxy: ModelProxy): Promise<void> {
  const model = jupyterModelOf(proxy);
  if (!model?.comm || !(await dropsMessages(model))) return;
  const anywidgetClass = Object.getPrototypeOf(model);
  const jupyterClass: JupyterModel = Object.getPrototypeOf(anywidgetClass);
  model.comm.on_msg((message) => jupyterClass._handle_comm_msg.call(model, message));
  model.comm.send({ method: "request_state" }); // for the changes that were dropped meanwhile
}
