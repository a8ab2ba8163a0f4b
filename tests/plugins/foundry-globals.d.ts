// The parts of Foundry VTT that the macro uses, for the type checker.

type Token = import("../../service/onus_solo/web/plugins/tabletop.js").FoundryToken;
type Scene = import("../../service/onus_solo/web/plugins/tabletop.js").FoundryScene;

declare const canvas: {
  scene: Scene & {
    tokens: { get(id: string): { object?: { movementAnimationPromise?: unknown } } | undefined };
    getFlag(scope: string, key: string): string | undefined;
    setFlag(scope: string, key: string, value: string): Promise<unknown>;
    updateEmbeddedDocuments(kind: "Token", updates: { _id: string }[]): Promise<unknown>;
  };
  tokens: { controlled: { document: Token }[] };
};
declare const game: {
  i18n: { lang: string };
  keyboard: { isModifierActive(modifier: string): boolean };
  onusIsPlaying?: boolean;
};
declare const ui: { notifications: { error(html: string): void } };
declare const ChatMessage: {
  create(message: { speaker: { alias: string }; content: string }): Promise<unknown>;
};
