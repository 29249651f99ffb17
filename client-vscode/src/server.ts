/** Starts the language server and forwards commands to it. */

import * as fs from "node:fs";
import * as vscode from "vscode";
import { ExecuteCommandRequest, LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { Environment } from "./environment";
import { showError, showStatus } from "./messages";
import { configuredProgram, programOnPath } from "./programs";
import type { Commands } from "./protocol";

export const SCHEMES = ["file", "untitled"];

export class Server {
  private readonly log = vscode.window.createOutputChannel("Likewise", { log: true });
  private readonly storage: string;
  private readonly environment: Environment;
  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  constructor(context: vscode.ExtensionContext) {
    this.storage = context.globalStorageUri.fsPath;
    this.environment = new Environment(this.storage, context.extensionPath, this.log);
    fs.mkdirSync(this.storage, { recursive: true });
    context.subscriptions.push(this.log);
  }

  /** Throws the server's refusal as an error. */
  async ask<Name extends keyof Commands>(name: Name, argument: Commands[Name][0]): Promise<Commands[Name][1]> {
    const client = await this.connect();
    const result = (await client.sendRequest(ExecuteCommandRequest.type, {
      command: `likewise.server.${name}`,
      arguments: [{ ...argument, quiet: true }],
    })) as Commands[Name][1] | { error: string };
    if ("error" in result) throw new Error(result.error);
    return result;
  }

  /** Tries once more if there is no server yet, which repeats the offer to install one. */
  async connect(): Promise<LanguageClient> {
    const current = await this.client.catch(() => undefined);
    const client = current?.isRunning() ? current : await this.restart();
    if (!client) throw new vscode.CancellationError();
    return client;
  }

  restart(): Promise<LanguageClient | undefined> {
    return (this.client = this.stop().then(() => this.start()));
  }

  async stop(): Promise<void> {
    await this.client.then((client) => client?.dispose()).catch(() => undefined);
  }

  private async start(): Promise<LanguageClient | undefined> {
    const command = configuredProgram() ?? programOnPath("likewise") ?? this.environment.installed();
    if (!command) {
      this.offerToInstall().catch(showError);
      return undefined;
    }
    const client = new LanguageClient(
      "likewise",
      "Likewise",
      // The default directory is the workspace, whose files could steer a launcher or Python's imports.
      { command, args: ["serve"], options: { cwd: this.storage } },
      {
        documentSelector: SCHEMES.map((scheme) => ({ scheme })),
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: settings,
        synchronize: { configurationSection: ["likewise.previewHints", "likewise.suggestRepeatedEdits"] },
      },
    );
    await client.start();
    this.log.info(`Started ${command}`);
    return client;
  }

  private async offerToInstall(): Promise<void> {
    const choice = await vscode.window.showInformationMessage(
      "Likewise needs its Python server. Install it into an environment of its own? pip will fetch its libraries, about 350 MB on disk.",
      "Install",
      "Set the path",
    );
    if (choice === "Set the path") await vscode.commands.executeCommand("workbench.action.openSettings", "likewise.path");
    if (choice !== "Install") return;
    this.client = this.stop().then(async () => {
      if (!this.environment.installed()) await this.environment.install();
      return this.start();
    });
    await this.client;
    showStatus("Likewise is ready.");
  }
}

function settings(): object {
  const all = vscode.workspace.getConfiguration("likewise");
  return { previewHints: all.get("previewHints"), suggestRepeatedEdits: all.get("suggestRepeatedEdits") };
}
