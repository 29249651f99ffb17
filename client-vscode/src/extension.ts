import * as vscode from "vscode";
import { commands } from "./commands";
import { RESULT_SCHEME, resultText } from "./diff";
import { showError } from "./messages";
import { pathSetting } from "./programs";
import { Server } from "./server";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  let path = pathSetting();
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`likewise.${name}`, () => command(server).catch(showError)),
    ),
    vscode.workspace.registerTextDocumentContentProvider(RESULT_SCHEME, {
      provideTextDocumentContent: (uri) => resultText(server, uri),
    }),
    vscode.workspace.onDidChangeConfiguration(() => {
      if (path === pathSetting()) return;
      path = pathSetting();
      server.restart().catch(showError);
    }),
  );
  server.restart().catch(showError);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
