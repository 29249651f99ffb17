/** A request for code actions has room for one selection, so several go through the picker. */

import * as vscode from "vscode";

type Action = vscode.Command | vscode.CodeAction;

const KIND = vscode.CodeActionKind.RefactorRewrite.append("likewise");

export function forAllSelections(document: vscode.TextDocument, actions: Action[]): Action[] {
  const editor = vscode.window.activeTextEditor;
  const count = editor?.document === document ? editor.selections.filter(({ isEmpty }) => !isEmpty).length : 0;
  if (count < 2) return actions;
  const action = new vscode.CodeAction(`Transform by example in the ${count} selections…`, KIND.append("selection"));
  action.command = { title: action.title, command: "likewise.transform" };
  return [action];
}
