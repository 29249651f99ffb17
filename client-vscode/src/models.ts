/** Lends VS Code's language models to the server, which writes the prompt and checks the reply. */

import * as vscode from "vscode";
import { type LanguageClient, LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { label, reason } from "./messages";

const LONGEST_REPLY = 1 << 20;
let chosen: vscode.LanguageModelChat | undefined;

export function lendModels(client: LanguageClient): void {
  client.onRequest("likewise/chooseModel", chooseModel);
  client.onRequest("likewise/promptModel", (params: { id: string; prompt: string }, token: vscode.CancellationToken) =>
    promptModel(params.id, params.prompt, token).catch((error: unknown) =>
      token.isCancellationRequested ? "" : new ResponseError(LSPErrorCodes.RequestFailed, reason(error)),
    ),
  );
}

/** Looking for models starts their extensions, so it waits until the user asks. The last one used comes first. */
async function chooseModel(): Promise<{ id: string; name: string } | { cancelled: true } | null> {
  const isLast = (model: vscode.LanguageModelChat) => Number(chosen !== undefined && idOf(model) === idOf(chosen));
  const models = (await vscode.lm.selectChatModels()).sort((one, other) => isLast(other) - isLast(one));
  if (!models.length) return null;
  const rows = models.map((model) => ({ label: label(model.name), description: label(model.vendor), model }));
  const row = rows.length > 1 ? await vscode.window.showQuickPick(rows, { placeHolder: "The model to ask" }) : rows[0];
  if (!row) return { cancelled: true };
  chosen = row.model;
  return { id: idOf(row.model), name: `${row.model.name} (${row.model.vendor}, through VS Code)` };
}

async function promptModel(id: string, prompt: string, token: vscode.CancellationToken): Promise<string> {
  if (!chosen || idOf(chosen) !== id) throw new Error("Another model was chosen meanwhile.");
  const justification = "Likewise asks for a rule that makes your edit, and checks it before showing it.";
  const response = await chosen.sendRequest([vscode.LanguageModelChatMessage.User(prompt)], { justification }, token);
  let text = "";
  for await (const part of response.text) {
    text += part;
    if (text.length > LONGEST_REPLY) throw new Error("It sent over 1 MB.");
  }
  return text;
}

function idOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}
