import * as vscode from "vscode";

const LINE_OF_TEXT = /.{1,80}(?:\s|$)|.{80}/gmu;

/** Keeps users' text from being read as an icon, `$(name)`, in a list. */
export function label(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&").replaceAll("\n", "⏎");
}

/** A list cuts long text off, so it goes on in further rows. */
export function textRows(icon: string, text: string): vscode.QuickPickItem[] {
  const lines = text.split("\n").flatMap((line) => line.match(LINE_OF_TEXT) ?? []);
  return lines.map((line, index) => ({ label: `$(${index ? "blank" : icon}) ${label(line.trim())}` }));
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
