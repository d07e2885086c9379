// How the worker's reports reach the page. After a click, Chromium holds back a worker's messages until it has
// drawn a frame, so an answer would show a frame late. It does not hold back those of a BroadcastChannel, but a
// browser may refuse one. So each list of reports goes both ways, and the page takes the copy that comes first.

import type { Report } from "./messages";
import { orNull } from "./session";

/** Reports that the page draws in one frame. `index` counts these from 0. */
interface Delivery {
  index: number;
  reports: Report[];
}

/** In the worker: return a function that sends reports to the page. The channel has the worker's name. */
export function createSender(): (...reports: Report[]) => void {
  const channel = orNull(() => new BroadcastChannel(self.name));
  let sentCount = 0;
  return (...reports) => {
    const delivery: Delivery = { index: sentCount++, reports };
    channel?.postMessage(delivery);
    self.postMessage(delivery);
  };
}

/** On the page: handle each of a worker's reports once, and in order. Return a function that stops this. */
export function listenToWorker(worker: Worker, name: string, handle: (report: Report) => void): () => void {
  const channel = orNull(() => new BroadcastChannel(name));
  let handledCount = 0;

  function receive({ data }: MessageEvent<Delivery>): void {
    if (data.index !== handledCount) return;
    handledCount++;
    data.reports.forEach(handle);
  }

  worker.onmessage = receive;
  if (channel) channel.onmessage = receive;
  return () => {
    worker.onmessage = null;
    channel?.close();
  };
}
