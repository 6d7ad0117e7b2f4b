// What the page says about faults, hangs, replays and a lost connection.

import { byId, notify, setText } from "./dom.js";

let lastNotice, dismissed = "";

function trouble(status) {
  if (!status) return { title: "The program has stopped", detail: "This page will reconnect if it starts again at this address." };
  if (!status.stuck) return status.fault;
  const { step, drawing, seconds, stack } = status.stuck;
  const what = drawing ? `Drawing step ${step - 1}` : step ? `Step ${step}` : "The set-up";
  return { title: `${what} has not ended after ${seconds} seconds`, detail: "The code below may be in an endless loop. You can wait, step back, or press Ctrl-C in the terminal.", stack };
}

export function showBanners(status) {
  const problem = trouble(status);
  byId("trouble").hidden = !problem;
  byId("trouble-back").hidden = !status;
  setText("trouble-title", problem?.title ?? "");
  setText("trouble-detail", problem?.detail ?? "");
  setText("trouble-stack", problem?.stack ?? "");
  if (!status) return;

  if (!status.warning) dismissed = "";
  byId("warning").hidden = status.warning === dismissed;
  setText("warning-text", status.warning);

  byId("replay").hidden = !status.replay;
  if (status.replay) byId("replay-progress").value = status.replay[0] / Math.max(1, status.replay[1]);

  if (status.notice.text && status.notice.version !== (lastNotice ?? status.notice.version)) notify(status.notice.text);
  lastNotice = status.notice.version;
}

byId("warning-close").onclick = () => {
  dismissed = byId("warning-text").textContent;
  byId("warning").hidden = true;
};
