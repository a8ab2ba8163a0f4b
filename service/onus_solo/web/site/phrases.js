/** The site's own words, and those of the companion's that would speak of a server. */

import { language, PHRASES } from "../companion/phrases/index.js";

const en = {
  loading: "Fetching the AI. This is done only once.",
  starting: "Starting the AI…",
  thinking: "The AI is thinking…",
  notLoaded: "The AI could not be loaded. The first visit needs a network.",
  stopped: "The AI has stopped. Your battles are safe, and so is any tap that was waiting.",
  full: "This device has no room to store more. Your taps wait until it has. Free some space, or save the battle to a file as it stood before them.",
  refused:
    "This browser refuses to store battles. Allow this site to keep data, or leave private browsing.",
  mayBeCleared:
    "The browser may clear your battles to make room. Add this page to your home screen, and save those that matter to a file.",
  "copy.making": "Making a copy to play offline…",
  "copy.made": "Ready to play offline. Battles are kept on this device.",
  "copy.failed": "No copy could be made to play offline. That takes https, and room to store it.",
  update: "Update to the new version",
  otherTabs: "Close this site's other tabs first, so that no battle is interrupted.",
  notices: "Licences",
};

/** @type {typeof en} */
const es = {
  loading: "Descargando la IA. Solo hace falta una vez.",
  starting: "Iniciando la IA…",
  thinking: "La IA está pensando…",
  notLoaded: "No se pudo cargar la IA. La primera visita necesita red.",
  stopped: "La IA se ha detenido. Tus batallas están a salvo, y también los toques que esperaban.",
  full: "Este dispositivo no tiene sitio para guardar más. Tus toques esperan hasta que lo tenga. Libera espacio, o guarda la batalla en un archivo tal como estaba antes de ellos.",
  refused:
    "Este navegador se niega a guardar batallas. Permite que este sitio guarde datos, o sal de la navegación privada.",
  mayBeCleared:
    "El navegador puede borrar tus batallas para hacer sitio. Añade esta página a tu pantalla de inicio, y guarda en un archivo las que te importen.",
  "copy.making": "Haciendo una copia para jugar sin conexión…",
  "copy.made": "Listo para jugar sin conexión. Las batallas se guardan en este dispositivo.",
  "copy.failed":
    "No se pudo hacer una copia para jugar sin conexión. Hacen falta https y sitio para guardarla.",
  update: "Actualizar a la nueva versión",
  otherTabs: "Cierra antes las demás pestañas de este sitio, para no interrumpir ninguna batalla.",
  notices: "Licencias",
};

/** @type {Partial<Record<import("../companion/phrases/index.js").Phrase, [string, string]>>} */
const WITH_NO_SERVER = {
  "problem.other": ["Something went wrong. Try again.", "Algo ha fallado. Vuelve a intentarlo."],
  "problem.0": [
    "Part of the app could not be loaded. Reload the page.",
    "No se pudo cargar una parte de la aplicación. Recarga la página.",
  ],
  "problem.404": ["That is no longer here. Reload the page.", "Eso ya no está. Recarga la página."],
  "problem.503": ["That could not be stored.", "No se pudo guardar."],
  "problem.unknown-session": [
    "This battle is not on this device. To move one here, save it to a file and open that.",
    "Esta batalla no está en este dispositivo. Para traer una, guárdala en un archivo y ábrelo aquí.",
  ],
  "problem.too-many-games": [
    "There is no room for another battle. Delete an old one.",
    "No cabe otra batalla. Borra una antigua.",
  ],
  "problem.game-damaged": [
    "The stored copy of this battle is damaged. Open one that you saved to a file.",
    "La copia guardada de esta batalla está dañada. Abre una que hayas guardado en un archivo.",
  ],
  "home.remove": ["Delete: {name}", "Borrar: {name}"],
  "menu.deleteWarning": ["It can't be brought back.", "No se puede recuperar."],
};

for (const [phrase, [english, spanish]] of Object.entries(WITH_NO_SERVER)) {
  Reflect.set(PHRASES.en, phrase, english);
  Reflect.set(PHRASES.es, phrase, spanish);
}

/** @param {keyof typeof en} phrase */
export const say = (phrase) => ({ en, es })[language][phrase];
