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

/** Goes back from the diff on show to its buffer, and returns what the diff was for. */
export async function leaveDiff(): Promise<Target> {
  const { tabGroups } = vscode.window;
  const result = resultIn(tabGroups.activeTabGroup.activeTab);
  if (!result) throw new Error('There is no result on show. Run "Likewise: Preview the result as a diff" first.');
  const target = targetOf(result);
  await vscode.window.showTextDocument(vscode.Uri.parse(target.uri));
  await tabGroups.close(tabGroups.activeTabGroup.tabs.filter((tab) => resultIn(tab)?.query === result.query));
  return target;
}

function resultIn(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const uri = tab?.input instanceof vscode.TabInputTextDiff ? tab.input.modified : undefined;
  return uri?.scheme === RESULT_SCHEME ? uri : undefined;
}

function targetOf(result: vscode.Uri): Target {
  return (JSON.parse(result.query) as { target: Target }).target;
}
