/** The whole result beside the buffer. The result's URI holds its target, so there is nothing to keep. */

import * as path from "node:path";
import * as vscode from "vscode";
import type { Target } from "./protocol";
import type { Server } from "./server";

export const RESULT_SCHEME = "likewise-result";

export async function openDiff(target: Target): Promise<void> {
  const source = vscode.Uri.parse(target.uri);
  const name = path.posix.basename(source.path);
  const query = JSON.stringify({ target, opened: Date.now() });
  const result = vscode.Uri.from({ scheme: RESULT_SCHEME, path: `/${name}`, query });
  await vscode.workspace.openTextDocument(result);
  await vscode.commands.executeCommand("vscode.diff", source, result, `${name} ↔ Likewise (✓ applies)`, { preview: false });
}

export async function resultText(server: Server, result: vscode.Uri): Promise<string> {
  return (await server.ask("result", targetOf(result))).text;
}

export function targetOf(result: vscode.Uri): Target {
  return (JSON.parse(result.query) as { target: Target }).target;
}

export function diffTab(): { tab: vscode.Tab; result: vscode.Uri } {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  if (tab?.input instanceof vscode.TabInputTextDiff && tab.input.modified.scheme === RESULT_SCHEME) {
    return { tab, result: tab.input.modified };
  }
  throw new Error('There is no result on show. Run "Likewise: Preview the result as a diff" first.');
}
