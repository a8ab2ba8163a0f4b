/** The copy of the site that lets it open with no network, and newer ones as they come. */

import { repaint } from "../companion/lib/paint.js";
import { ownScript } from "./scripts.js";

export class OfflineCopy {
  /** @type {"making" | "made" | "failed"} */
  state = navigator.serviceWorker?.controller ? "made" : "making";
  /** @type {ServiceWorker | undefined} A newer version, which waits until no tab has this one. */
  newer;

  /** A browser allows it only over https, or on the machine that serves the site. */
  async make() {
    try {
      const registration = await navigator.serviceWorker.register(ownScript("service-worker.js"));
      const look = () => {
        const { active, installing, waiting } = registration;
        this.state = active ? "made" : installing || waiting ? "making" : "failed";
        this.newer = (active && waiting) || undefined;
        for (const worker of [installing, waiting]) worker?.addEventListener("statechange", look);
        repaint();
      };
      registration.addEventListener("updatefound", look);
      look();
    } catch {
      if (this.state === "making") this.state = "failed";
      repaint();
    }
  }

  /** Reloads with the newer version. False if another tab has the site open, perhaps in battle. */
  async update() {
    const { port1, port2 } = new MessageChannel();
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    this.newer?.postMessage("take over", [port2]);
    return new Promise((answered) => {
      port1.onmessage = ({ data }) => answered(data);
    });
  }
}
