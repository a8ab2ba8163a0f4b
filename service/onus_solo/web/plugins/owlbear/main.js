/** The extension for Owlbear Rodeo: the panel, in the popover of its button. */

import { Panel } from "../panel/panel.js";
import { look } from "./scene.js";
import OBR from "./vendor/sdk.js";

// Any call before this throws.
OBR.onReady(() => {
  const panel = new Panel({
    look,
    service: new URL("../..", import.meta.url).href,
    lang: navigator.language,
    field: { front: 0, width: 24, depth: 18 },
  });
  document.querySelector("main")?.replaceChildren(panel.element);
  const refresh = () => panel.refresh();
  OBR.player.onChange(refresh);
  OBR.scene.onReadyChange(refresh);
  OBR.scene.onMetadataChange(refresh);
  OBR.scene.items.onChange(refresh);
  OBR.scene.grid.onChange(refresh);
  refresh();
});
