/** Starts the language server and forwards commands to it. */

import * as fs from "node:fs";
import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  LanguageClient,
  type Middleware,
  RevealOutputChannelOn,
  ShowMessageRequest,
  State,
  TextDocumentEdit,
} from "vscode-languageclient/node";
import { Environment } from "./environment";
import { Journal } from "./journal";
import { showError, showStatus } from "./messages";
import { lendModels } from "./models";
import { configuredProgram, type Machine, programsOnPath, thisMachine } from "./programs";
import type { Commands } from "./protocol";
import { askUser } from "./questions";
import { forAllSelections } from "./selections";

export const SCHEMES = ["file", "untitled"];
const CLIENT_COMMANDS = ["likewise.transform", "likewise.showDiff"];
const LINKED_COMMANDS = ["apply", "step", "nextDoubt", "editRule"].map((name) => `likewise.server.${name}`);

/** Likewise has no rule, and a model might. */
export class AskableError extends Error {}

export class Server {
  private readonly log = vscode.window.createOutputChannel("Likewise", { log: true });
  private readonly journal = new Journal(SCHEMES);
  private readonly missing = vscode.window.createStatusBarItem("likewise.missing");
  private readonly storage: string;
  private readonly environment: Environment;
  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  constructor(context: vscode.ExtensionContext) {
    this.storage = context.globalStorageUri.fsPath;
    this.environment = new Environment(this.storage, context.extensionPath, this.log);
    fs.mkdirSync(this.storage, { recursive: true });
    this.missing.name = "Likewise";
    this.missing.text = "$(warning) Likewise: install the server";
    this.missing.command = "likewise.restart";
    context.subscriptions.push(this.log, this.journal, this.missing);
  }

  /** Throws the server's refusal as an error. */
  async ask<Name extends keyof Commands>(name: Name, argument: Commands[Name][0]): Promise<Commands[Name][1]> {
    const client = await this.connect();
    const result = (await client.sendRequest(ExecuteCommandRequest.type, {
      command: `likewise.server.${name}`,
      arguments: [{ ...argument, quiet: true }],
    })) as Commands[Name][1] | { error: string; cancelled?: boolean; askable?: boolean };
    if (!("error" in result)) return result;
    if (result.cancelled) throw new vscode.CancellationError();
    throw result.askable ? new AskableError(result.error) : new Error(result.error);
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
    const here = machine();
    const command =
      configuredProgram(here, pathSetting()) ?? programsOnPath(here, "likewise")[0] ?? this.environment.installed(here);
    if (!command) {
      this.missing.show();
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
        // Given single keys, the library leaves out those that are false.
        synchronize: { configurationSection: "likewise" },
        markdown: { isTrusted: { enabledCommands: [...CLIENT_COMMANDS, ...LINKED_COMMANDS] } },
        middleware: this.middleware(),
      },
    );
    // The library starts the server again after a crash.
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.resume(client).catch(showError);
    });
    await client.start();
    this.missing.hide();
    this.log.info(`Started ${command}`);
    return client;
  }

  private async resume(client: LanguageClient): Promise<void> {
    await client.start();
    client.onRequest(ShowMessageRequest.type, askUser);
    lendModels(client);
    // The documents are sent when the start is complete, and have to come first.
    await new Promise(setImmediate);
    const command = "likewise.server.recall";
    const recall = (edits: object) =>
      client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [{ ...edits, quiet: true }] });
    await Promise.all(this.journal.recollections().map(recall));
  }

  private middleware(): Middleware {
    return {
      provideCodeActions: async (document, range, context, token, next) =>
        forAllSelections(document, (await next(document, range, context, token)) ?? []),
      workspace: {
        handleApplyEdit: async (params, next) => {
          const result = await next(params, new vscode.CancellationTokenSource().token);
          const edits = (params.edit.documentChanges ?? []).filter((change) => TextDocumentEdit.is(change));
          const transformed = params.label?.startsWith("Transform") && "applied" in result && result.applied;
          if (transformed) this.journal.forget(edits.map(({ textDocument }) => textDocument.uri));
          return result;
        },
      },
    };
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
      if (!this.environment.installed(machine())) await this.environment.install(machine());
      return this.start();
    });
    await this.client;
    showStatus("Likewise is ready.");
  }
}

export function pathSetting(): string | undefined {
  return vscode.workspace.getConfiguration("likewise").inspect<string>("path")?.globalValue?.trim();
}

function machine(): Machine {
  return thisMachine((vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath));
}

function settings(): object {
  return { ...vscode.workspace.getConfiguration().get<object>("likewise"), clientCommands: CLIENT_COMMANDS, clientModels: true };
}
