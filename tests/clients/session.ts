// A session through a generated client: types by openapi-typescript, calls by openapi-fetch.

import createClient from "openapi-fetch";
import type { components, paths } from "./onus.js";

type Board = components["schemas"]["Board"];

export async function play(baseUrl: string, board: Board): Promise<string[]> {
  // Without the media types, a turn might also be its summary or its picture: a string.
  const onus = createClient<paths, "application/json" | "application/problem+json">({ baseUrl });

  const created = await onus.POST("/v1/sessions", { body: { board, state: { seed: "trebia" } } });
  if (!created.data) throw new Error(created.error.detail);
  const params = { path: { id: created.data.id } };

  const turn = await onus.POST("/v1/sessions/{id}/turn", { params, body: {} });
  if (!turn.data) throw new Error(turn.error.detail);
  const log = turn.data.activations.map((activation) => activation.text);

  const wounded = await onus.PATCH("/v1/sessions/{id}/units/{unit}", {
    params: { path: { ...params.path, unit: "p2" } },
    body: { wounds: 4 },
  });
  log.push(`wounds: ${wounded.data?.board.units.find((unit) => unit.id === "p2")?.wounds}`);

  const asked = await onus.POST("/v1/sessions/{id}/turn", {
    params,
    body: { table: { ask: ["rolls"] } },
  });
  if (asked.error && "need" in asked.error) log.push(`needs: ${asked.error.need.name}`);

  const undone = await onus.POST("/v1/sessions/{id}/undo", { params });
  if (!undone.data) throw new Error(undone.error.detail);
  log.push(`can redo: ${undone.data.can_redo}`);

  // An answer's keywords are plain strings, so a board that goes back in needs the cast.
  const stateless = await onus.POST("/v1/turn", { body: { board: undone.data.board as Board } });
  const next = await onus.POST("/v1/turn", { body: { board, state: stateless.data?.state } });
  log.push(`stateless turn: ${next.data?.turn}`);

  await onus.DELETE("/v1/sessions/{id}", { params });
  const gone = await onus.GET("/v1/sessions/{id}", { params });
  return [...log, `after deleting: ${gone.error?.status}`];
}
