// What the panel asks of a tabletop. Each one's `main.js` and `scene.js` provide it.

import type { components } from "wire";
import type { Fields, Unit } from "../tabletop.js";

export type { Fields, Unit };
export type Wire = components["schemas"];

/** How the scene is laid out. `squares` of the grid make one UD, and `front` is in degrees. */
export type Field = { squares: number; front: number; width?: number; depth?: number };

export interface Tabletop {
  look: Look;
  /** These three are what the settings start as. A `field` with no size is the whole scene. */
  service: string;
  lang: string;
  field: Omit<Field, "squares">;
}

/** The scene as it is now, or why there is none to play on. */
export type Look = () => Promise<Scene | "noScene" | "notGm">;

export interface Scene {
  tokens: { id: string; name: string; fields?: Fields }[];
  selected: string[];
  /** The AI's memory. */
  state: { turn?: number };
  battle: Partial<Battle>;
  /** `write` moves and marks the tokens as on an answer's board, all in one update. */
  read(field: Field): {
    board: { units: Unit[] };
    write(after: { units: Unit[] }): Promise<unknown>;
  };
  /** Merges fields into tokens, by id. With null, a token is a unit no longer. */
  setFields(changes: Map<string, Fields | null>): Promise<unknown>;
  keep(state: object, battle: Partial<Battle>): Promise<unknown>;
  select(id: string): Promise<unknown>;
}

/** Kept in the scene, where every player can read it. */
export interface Battle {
  level: string;
  leadership: number;
  field: Field;
  /** The last turn and each answer since, as text, newest first. */
  reports: string[];
  /** Those that the turn ordered, or that have an event, until they are rolled. */
  combats: OpenCombat[];
}

export type Combat = {
  unit: string;
  enemy: string;
  role: string;
  kind: string;
  range?: string;
  after_charge?: boolean;
};

/** With a `pick`, the AI has drawn for its event, though it may have found none to play. */
export type OpenCombat = Combat & { pick?: { played?: string; text: string } };

/** Kept in this browser alone. */
export type Connection = { service: string; key: string; lang: "en" | "es" };
