// The flags that the module and the macro keep in Foundry, for its types.

export {};

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface FlagConfig {
    Token: { world: { onus: Record<string, unknown> | null } };
    Scene: { world: { onusState: string; onusBattle: string } };
  }
}
