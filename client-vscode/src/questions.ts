/** The server's questions as a list, which the keyboard can answer and which does not fade as a toast does. */

import * as vscode from "vscode";
import type { MessageActionItem, ShowMessageRequestParams } from "vscode-languageclient/node";
import { textRows } from "./messages";

export async function askUser({ message, actions }: ShowMessageRequestParams): Promise<MessageActionItem | null> {
  const [title, ...details] = message.split("\n");
  const rows: (vscode.QuickPickItem & { action?: MessageActionItem })[] = [
    ...(actions ?? []).map((action) => ({ label: action.title, action })),
    ...(details.length ? [{ label: "", kind: vscode.QuickPickItemKind.Separator }] : []),
    ...details.flatMap((line) => textRows("blank", line)),
  ];
  for (;;) {
    const row = await vscode.window.showQuickPick(rows, { title, placeHolder: title, ignoreFocusOut: true });
    if (!row || row.action) return row?.action ?? null;
  }
}
