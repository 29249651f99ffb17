/** The palette's commands. Each asks the user what it must and forwards to the server. */

import * as vscode from "vscode";
import { leaveDiff, openDiff } from "./diff";
import { label, showStatus } from "./messages";
import { choose } from "./picker";
import type { Target } from "./protocol";
import { SCHEMES, type Server } from "./server";

const SAMPLE = "Mira Okafor\nTomas Lindqvist\nWen Zhao\nAmara Diallo\n";
const DIALECTS = [
  { label: "Python", description: "a program from stdin to stdout", dialect: "python" },
  { label: "sed", description: "a script for sed -E -f", dialect: "sed" },
  { label: "Vim", description: "Ex commands", dialect: "vim" },
  { label: "VS Code", description: "find and replace", dialect: "vscode" },
];
const STORES = [
  { label: "For this workspace", store: "workspace" },
  { label: "For me, everywhere", store: "user" },
];

export const commands: Record<string, (server: Server) => Promise<unknown>> = {
  transform: async (server) => transform(server, await here(server), "Transform by example"),

  transformFile: async (server) =>
    transform(server, { ...(await here(server)), scope: "file" }, "Transform the whole file by example"),

  applyLast: async (server) => transform(server, { ...(await here(server)), last: true }, "Reuse the last transform"),

  async applySaved(server) {
    const target = await here(server);
    const saved = await pickSaved(server, target.uri, "The transform to apply");
    await transform(server, { ...target, saved }, label(saved));
  },

  async showDiff(server) {
    const target = await here(server);
    await openDiff({ ...target, version: (await server.ask("result", target)).version });
  },

  applyDiff: async (server) => apply(server, await leaveDiff()),

  async save(server) {
    const target = await here(server);
    const name = await answer(vscode.window.showInputBox({ prompt: "A name, such as “tidy phone numbers”" }));
    const inWorkspace = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(target.uri));
    const store = inWorkspace ? (await answer(vscode.window.showQuickPick(STORES))).store : "user";
    showStatus((await server.ask("save", { ...target, name, store })).message);
  },

  async deleteSaved(server) {
    const uri = vscode.window.activeTextEditor?.document.uri.toString();
    const name = await pickSaved(server, uri, "The transform to delete");
    showStatus((await server.ask("deleteSaved", { uri, name })).message);
  },

  async export(server) {
    const target = await here(server);
    const { dialect } = await answer(vscode.window.showQuickPick(DIALECTS, { placeHolder: "Export the rule for" }));
    const { text, language } = await server.ask("export", { ...target, dialect });
    await openUntitled(text, language, vscode.ViewColumn.Beside);
  },

  openSample: () => openUntitled(SAMPLE, "plaintext", vscode.ViewColumn.Active),

  restart: (server) => server.restart(),
};

async function here(server: Server): Promise<Target> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !SCHEMES.includes(editor.document.uri.scheme)) throw new Error("Open a text file to transform.");
  const protocol = (await server.connect()).code2ProtocolConverter;
  return { uri: protocol.asUri(editor.document.uri), range: protocol.asRange(editor.selection) };
}

async function transform(server: Server, target: Target, title: string): Promise<void> {
  try {
    const choice = await choose(server, target, title);
    if (choice?.action === "apply") await apply(server, choice.target);
    if (choice?.action === "diff") await openDiff(choice.target);
  } finally {
    await server.ask("endPreview", { uri: target.uri });
  }
}

async function apply(server: Server, target: Target): Promise<void> {
  showStatus((await server.ask("apply", target)).message);
}

async function pickSaved(server: Server, uri: string | undefined, placeHolder: string): Promise<string> {
  const { saved } = await server.ask("listSaved", { uri });
  if (!saved.length) throw new Error('No transform is saved yet. Apply one, then run "Likewise: Save the transform".');
  const rows = saved.map(({ name, store, rule }) => ({ name, label: label(name), description: store, detail: label(rule) }));
  return (await answer(vscode.window.showQuickPick(rows, { placeHolder }))).name;
}

async function openUntitled(content: string, language: string, column: vscode.ViewColumn): Promise<void> {
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content, language }), column);
}

/** Ends the command quietly if the user backs out. */
async function answer<Answer>(question: Thenable<Answer | undefined>): Promise<Answer> {
  const given = await question;
  if (given === undefined) throw new vscode.CancellationError();
  return given;
}
