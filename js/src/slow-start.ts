// If a model takes two seconds to start, anywidget 0.11 drops every later message from Python, while the
// model's views still draw and send. This connects such a model to its messages again.

import type { AnyModel } from "@anywidget/types";

/** The parts of ipywidgets' model that anywidget does not pass on. */
interface JupyterModel {
  comm: { on_msg(handle: (message: unknown) => unknown): void; send(data: object): void };
  _handle_comm_msg(message: unknown): Promise<void>;
}

const EMPTY_MESSAGE = { content: { data: {} } };

async function dropsMessages(model: JupyterModel): Promise<boolean> {
  try {
    await model._handle_comm_msg(EMPTY_MESSAGE);
    return false;
  } catch {
    return true;
  }
}

async function reconnect(model: JupyterModel): Promise<void> {
  if (!(await dropsMessages(model))) return;
  const anywidgetClass = Object.getPrototypeOf(model);
  const jupyterClass: JupyterModel = Object.getPrototypeOf(anywidgetClass);
  model.comm.on_msg((message) => jupyterClass._handle_comm_msg.call(model, message));
  model.comm.send({ method: "request_state" }); // for the changes that were dropped meanwhile
}

export async function recoverFromSlowStart(proxy: AnyModel<{ _id: string }>): Promise<void> {
  try {
    const model = await proxy.widget_manager.get_model(proxy.get("_id"));
    await reconnect(model as unknown as JupyterModel);
  } catch {
    // A host without ipywidgets' models, such as marimo, does not have the fault.
  }
}
