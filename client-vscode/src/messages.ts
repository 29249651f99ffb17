import * as vscode from "vscode";

/** Keeps users' text from being read as an icon, `$(name)`, in a list. */
export function label(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&").replaceAll("\n", "⏎");
}

/** Keeps users' text from being read as a link, `[text](command:…)`, in a notification or prompt. */
export function notice(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showError(error: unknown): void {
  if (!(error instanceof vscode.CancellationError)) void vscode.window.showWarningMessage(notice(reason(error)));
}

export function showStatus(message: string): void {
  vscode.window.setStatusBarMessage(label(message), 8000);
}
