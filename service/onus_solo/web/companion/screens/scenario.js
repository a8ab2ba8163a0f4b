/** One scenario: its account, a look at its table, and the choices before it is played. */

import { hasLayout } from "../lib/boards.js";
import { h } from "../lib/html.js";
import { icon } from "../lib/icons.js";
import { hasMap } from "../lib/units.js";
import { Editor } from "../map/editor.js";
import { preview } from "../map/map.js";
import { cut, LONGEST_NAME } from "../muster/armies.js";
import { levelChoice, mapChoice, rulerChoice } from "../muster/choices.js";
import { changePlan, plan } from "../muster/plan.js";
import { button, choice } from "../parts/controls.js";
import { goTo, topBar } from "../parts/frame.js";
import { confirm } from "../parts/overlay.js";
import { t } from "../phrases/index.js";
import { translated } from "../scenarios/file.js";
import { addScenario, keepScenario, keptScenario, scenarioAddress } from "../scenarios/kept.js";
import { downloadScenario, editHeading } from "../scenarios/saving.js";
import { ownArmy, play, sourceOf, startOf } from "../scenarios/source.js";
import { story } from "../scenarios/story.js";
import { whoRolls } from "../sheets/settings.js";
import { tableOfScenario } from "../table/tables.js";
import { Workbench } from "../table/workbench.js";
import { diagramScreen } from "./diagram.js";

/** @typedef {import("../scenarios/source.js").Source} Source */

/**
 * @param {string} id
 * @param {string} part
 */
export async function scenarioScreen(id, part) {
  const kept = keptScenario(id);
  if (kept && part === "table") return editingScreen(id, kept);
  const source = await sourceOf(id).catch((error) => {
    // A change may have left it unplayable, and only its table says why and can mend it.
    if (kept && error.status === 422) return "faulty";
    throw error;
  });
  if (kept && source === "faulty") return editingScreen(id, kept, "#scenarios");
  if (typeof source !== "object") return goneScreen;
  if (part !== "diagram") return choosingScreen(source);
  const start = startOf(source);
  return diagramScreen(() => start, scenarioAddress(id));
}

const goneScreen = () => [
  topBar(t("scenarios.title"), "#scenarios"),
  h("main.page", {}, h("p.warning", { role: "alert" }, t("scenario.gone"))),
];

/** @param {Source} source */
function choosingScreen(source) {
  const words = translated(source.file);
  let start = startOf(source);
  let isStarting = false;
  const editor = new Editor({ board: () => start.board, rules: () => start.rules });
  const begin = async () => {
    isStarting = true;
    await play(source).finally(() => {
      isStarting = false;
    });
  };
  return () => {
    start = startOf(source);
    const [{ board }, chosen] = [start, plan()];
    const diagram = `${scenarioAddress(source.id)}/diagram`;
    return [
      topBar(words.name || t("home.unnamed"), "#scenarios"),
      h(
        "main.muster.scenario",
        {},
        h(
          "div.page",
          {},
          h(
            "section.stack",
            {},
            hasLayout(board) && preview(editor, t("scenario.preview")),
            choice(
              t("scenario.side"),
              words.armies.map(({ name }, index) => [index, name]),
              ownArmy.get(),
              ownArmy.set,
            ),
            hasMap(board) ? mapChoice(chosen) : h("p.hint", {}, t("scenario.noPlaces")),
          ),
          story(start, words.text, source.note),
          h(
            "section.stack",
            {},
            levelChoice(chosen, chosen.map && hasMap(board)),
            whoRolls(chosen.ask, (ask) => changePlan({ ask })),
            rulerChoice(chosen),
            hasLayout(board) && h("a.button", { href: diagram }, icon("ruler"), t("diagram.title")),
            h("div.halves", {}, fileButtons(source, words)),
          ),
        ),
        h("div.foot", {}, button(t("dice.start"), begin, { class: "primary", off: isStarting })),
      ),
    ];
  };
}

/**
 * @param {Source} source
 * @param {Scenario} words
 */
function fileButtons({ id, file }, words) {
  const copy = () => {
    const name = cut(t("army.copyName", { name: words.name }), LONGEST_NAME);
    return goTo(`${scenarioAddress(addScenario({ ...words, name }))}/table`);
  };
  const erase = () =>
    confirm(
      {
        title: t("army.erase", { name: words.name }),
        text: t("army.eraseWarning"),
        yes: t("army.eraseNow"),
      },
      () => {
        keepScenario(id, null);
        return goTo("#scenarios");
      },
    );
  return [
    button(t("scenario.download"), () => downloadScenario(file)),
    button(t("scenario.copy"), copy),
    keptScenario(id) && [
      h("a.button", { href: `${scenarioAddress(id)}/table` }, t("unit.edit")),
      button(t("army.delete"), erase),
    ],
  ];
}

/**
 * @param {string} id
 * @param {Scenario} opened
 * @param {string} back
 */
function editingScreen(id, opened, back = scenarioAddress(id)) {
  const bench = new Workbench(tableOfScenario(id, opened));
  const file = () => keptScenario(id) ?? opened;
  const describe = () =>
    editHeading(file(), t("scenario.describe"), undefined, (named) => keepScenario(id, named));
  return () => [
    topBar(file().name, back, bench.undoButton()),
    bench.view(
      h(
        "div.halves",
        {},
        button(t("scenario.describe"), describe),
        h("a.button.primary", { href: back }, t("common.done")),
      ),
    ),
  ];
}
