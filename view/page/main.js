// Joins the parts of the page together.

import { downloadBoard, watch } from "./api.js";
import { showBanners } from "./banners.js";
import { showChart } from "./chart.js";
import { showControls } from "./controls.js";
import { byId, setText } from "./dom.js";
import { Inspector } from "./inspector.js";
import { listenToKeys } from "./keys.js";
import { showPalette } from "./palette.js";
import { Pointer } from "./pointer.js";
import { Stage } from "./stage.js";
import { watchTheme } from "./theme.js";

export const stage = new Stage(byId("world"));
const inspector = new Inspector(stage);
listenToKeys(stage, new Pointer(stage, inspector), inspector);

function showFrame() {
  const { frame } = stage;
  if (!frame) return;
  // Once there, the line stays, so that the world does not jump.
  byId("message").hidden &&= !frame.message;
  setText("message", frame.message || "\u00a0");
  showPalette(frame);
  showChart(frame);
  byId("stage").style.setProperty("--tallness", frame.rows / frame.cols);
  inspector.show();
  stage.draw();
}

for (const [id, factor] of [["zoom-in", 1.5], ["zoom-out", 1 / 1.5], ["zoom-fit", 0]]) {
  byId(id).onclick = () => {
    if (factor) stage.camera.zoom(factor);
    else stage.camera.fit();
    stage.redraw();
  };
}
byId("download").onclick = downloadBoard;
watchTheme(showFrame);

let culprit = 0;

watch((status) => {
  showBanners(status);
  if (!status) return;
  document.title = status.title;
  setText("title", status.title);
  if (status.frame) {
    stage.frame = status.frame;
    showFrame();
  }
  showControls(status, stage.frame);
  if (stage.frame && status.fault?.actor !== culprit) {
    culprit = status.fault?.actor;
    if (culprit) inspector.select(culprit);
  }
});
