// onus-solo for Foundry VTT. Paste all of this into a script macro, and run it as the GM.
// The module at /plugins/foundry/module.json does the same and more, with no code to edit.
//
// With no token selected, the AI plays its turn. With one of your tokens and one of the AI's
// selected, the AI picks its event as the defender: in a melee, or of a shot if you hold Shift.

const SERVICE = "http://127.0.0.1:8000";
const KEY = ""; // if the service asks for an API key
const BATTLEFIELD = {}; // such as { pixelsPerUd: 50 }; by default a grid square is one UD
const AI_LEADERSHIP = 6;
const LEVEL = "booklet"; // or "easy", "hard" or "master"
const RULES = {}; // house settings, such as { victory: ["general"] }

const lang = game.i18n?.lang.startsWith("es") ? "es" : "en";
const SENTENCES = {
  en: {
    noScene: "Open a scene first.",
    tooMany: "Select two tokens for a combat, or none for a turn.",
    unreached: `Can't reach the AI at ${SERVICE}. Is onus-solo running? If so, your browser is blocking it: give it an https address.`,
  },
  es: {
    noScene: "Abre antes una escena.",
    tooMany: "Selecciona dos fichas para un combate, o ninguna para un turno.",
    unreached: `No se llega a la IA de ${SERVICE}. ¿Está onus-solo en marcha? Si lo está, lo bloquea tu navegador: dale una dirección https.`,
  },
}[lang];

async function play() {
  const scene = canvas?.scene;
  if (!scene) throw new Error(SENTENCES.noScene);
  const shooting = ["ShiftLeft", "ShiftRight"].some((key) => game.keyboard?.downKeys.has(key));
  /** @type {typeof import("./tabletop.js")} */
  const onus = await import(`${SERVICE}/plugins/tabletop.js`).catch(() => {
    throw new Error(SENTENCES.unreached);
  });
  const defeated = CONFIG.specialStatusEffects.DEFEATED;
  const { board, updates, options } = onus.foundry(scene, { defeated, ...BATTLEFIELD });
  const request = {
    board: { ...board, ai_leadership: AI_LEADERSHIP },
    // As text, because Foundry merges an object into the flag that it replaces.
    state: JSON.parse(scene.getFlag("world", "onusState") ?? "{}"),
    rules: { level: LEVEL, ...RULES },
    lang,
    include: ["summary"],
  };
  const combat = selectedCombat(shooting ? "shooting" : "melee");
  const answer = await onus.decide(combat ? "event" : "turn", { ...request, combat }, { key: KEY });
  await scene.setFlag("world", "onusState", JSON.stringify(answer.state));
  await ChatMessage.create({ speaker: { alias: "onus-solo" }, content: asHtml(answer.summary) });
  for (const update of combat ? [] : updates(answer)) {
    await scene.updateEmbeddedDocuments("Token", [update], options);
    // @ts-expect-error Foundry's API has it, but its types do not.
    await scene.tokens.get(update._id)?.object?.movementAnimationPromise;
  }
}

/** @param {string} kind */
function selectedCombat(kind) {
  const selected = canvas?.tokens?.controlled.map((token) => token.document) ?? [];
  const [unit, enemy] = ["ai", "player"].map(
    (side) => selected.find((token) => token.flags.world?.onus?.side === side)?.id,
  );
  if (!unit || !enemy) return undefined;
  if (selected.length > 2) throw new Error(SENTENCES.tooMany);
  return { unit, enemy, role: "defender", kind };
}

/** Units' names stay text. @param {string} text */
function asHtml(text) {
  const holder = document.createElement("p");
  holder.textContent = text;
  return holder.outerHTML.replaceAll("\n", "<br>");
}

// A second click is ignored while the first is being played.
const shared = /** @type {{onusIsPlaying?: boolean}} */ (game);
if (!shared.onusIsPlaying) {
  shared.onusIsPlaying = true;
  try {
    await play();
  } catch (error) {
    ui.notifications?.error(asHtml(/** @type {Error} */ (error).message));
  } finally {
    shared.onusIsPlaying = false;
  }
}
