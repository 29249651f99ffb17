import * as vscode from "vscode";
import { commands } from "./commands";
import { RESULT_SCHEME, resultText } from "./diff";
import { showError } from "./messages";
import { pathSetting, Server } from "./server";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  let path = pathSetting();
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`likewise.${name}`, (given?: unknown) => command(server, given).catch(showError)),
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
  welcome(context).catch(showError);
}

/** VS Code opens a walkthrough by itself only for an extension that is installed from its own window. */
async function welcome({ globalState, extension }: vscode.ExtensionContext): Promise<void> {
  const workbench = vscode.workspace.getConfiguration("workbench");
  const wanted = workbench.get("welcomePage.walkthroughs.openOnInstall") && workbench.get("startupEditor") !== "none";
  if (!wanted || globalState.get("welcomed")) return;
  await globalState.update("welcomed", true);
  await vscode.commands.executeCommand("workbench.action.openWalkthrough", `${extension.id}#start`);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
