import * as vscode from "vscode";
import { commands } from "./commands";
import { RESULT_SCHEME, resultText } from "./diff";
import { showError } from "./messages";
import { Server } from "./server";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`likewise.${name}`, () => command(server).catch(showError)),
    ),
    vscode.workspace.registerTextDocumentContentProvider(RESULT_SCHEME, {
      provideTextDocumentContent: (uri) => resultText(server, uri),
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("likewise.path")) server.restart().catch(showError);
    }),
  );
  server.restart().catch(showError);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
