/** The palette's commands. Each asks the user what it must and forwards to the server. */

import * as vscode from "vscode";
import { leaveDiff, openDiff } from "./diff";
import { label, notice, showError, showStatus } from "./messages";
import { choose } from "./picker";
import type { Saved, Target } from "./protocol";
import { SCHEMES, type Server } from "./server";

const SAMPLE = "Mira Okafor\nTomas Lindqvist\nWen Zhao\nAmara Diallo\n";
const DIALECTS = [
  { label: "Python", description: "a program from stdin to stdout", dialect: "python" },
  { label: "Perl", description: "a script for perl -p", dialect: "perl" },
  { label: "sed", description: "a script for sed -E -f", dialect: "sed" },
  { label: "Vim", description: "Ex commands", dialect: "vim" },
  { label: "VS Code", description: "find and replace", dialect: "vscode" },
];
const STORES = [
  { label: "For this workspace", store: "workspace" },
  { label: "For me, everywhere", store: "user" },
];

export const commands: Record<string, (server: Server, given?: unknown) => Promise<unknown>> = {
  transform: async (server) => transform(server, await here(server), "Transform by example"),

  transformFile: async (server) =>
    transform(server, { ...(await here(server)), scope: "file" }, "Transform the whole file by example"),

  /** The Explorer's menu gives a folder. With no file on show, the server takes the last transform. */
  async transformWorkspace(server, given) {
    const target = textEditor() ? await here(server) : {};
    const folder = given instanceof vscode.Uri ? given.toString() : undefined;
    showStatus((await server.ask("applyInWorkspace", { ...target, folder })).message);
  },

  step: async (server) => showStatus((await server.ask("step", await here(server))).message),

  editRule: async (server) => server.ask("editRule", await here(server)),

  askModel: async (server) => askModel(server, await here(server), "Transform by example"),

  applyLast: async (server) => transform(server, { ...(await here(server)), last: true }, "Reuse the last transform"),

  async applySaved(server) {
    const target = await here(server);
    const { name, store } = await pickSaved(server, target.uri, "The transform to apply");
    await transform(server, { ...target, saved: name, store }, label(name));
  },

  /** A link in the hover gives the target. */
  async showDiff(server, given) {
    const target = (given as Target | undefined) ?? (await here(server));
    await openDiff({ ...target, version: (await server.ask("result", target)).version });
  },

  applyDiff: async (server) => apply(server, await leaveDiff()),

  async save(server) {
    const target = await here(server);
    const { rule } = await server.ask("rule", target);
    const [prompt, placeHolder] = [notice(`A name for: ${label(rule)}`), "such as “tidy phone numbers”"];
    const name = await answer(vscode.window.showInputBox({ prompt, placeHolder }));
    const inWorkspace = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(target.uri));
    const store = inWorkspace ? (await answer(vscode.window.showQuickPick(STORES))).store : "user";
    showStatus((await server.ask("save", { ...target, name, store })).message);
  },

  async deleteSaved(server) {
    const uri = vscode.window.activeTextEditor?.document.uri.toString();
    const { name, store } = await pickSaved(server, uri, "The transform to delete");
    showStatus((await server.ask("deleteSaved", { uri, name, store })).message);
  },

  async export(server) {
    const target = await here(server);
    const { rule } = await server.ask("rule", target);
    const { dialect } = await answer(vscode.window.showQuickPick(DIALECTS, { placeHolder: `Export ${rule}` }));
    const { text, language } = await server.ask("export", { ...target, dialect });
    await openUntitled(text, language, vscode.ViewColumn.Beside);
  },

  openSample: () => openUntitled(SAMPLE, "plaintext", vscode.ViewColumn.Active),

  restart: (server) => server.restart(),
};

function textEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && SCHEMES.includes(editor.document.uri.scheme) ? editor : undefined;
}

async function here(server: Server): Promise<Target> {
  const editor = textEditor();
  if (!editor) throw new Error("Open a text file to transform.");
  const protocol = (await server.connect()).code2ProtocolConverter;
  return { uri: protocol.asUri(editor.document.uri), ranges: editor.selections.map((range) => protocol.asRange(range)) };
}

async function transform(server: Server, target: Target, title: string): Promise<void> {
  const choice = await choose(server, target, title);
  await server.ask("endPreview", { uri: target.uri });
  if (!choice) return;
  if (choice.action === "apply") await apply(server, choice.target);
  else if (choice.action === "askModel") await askModel(server, choice.target, title, true);
  else if (choice.action === "diff") await openDiff(choice.target);
  else if (choice.action === "editRule") await server.ask("editRule", choice.target);
  else showStatus((await server.ask(choice.action, choice.target)).message);
}

/** After a failure too, the picker opens `again`, so that what was typed in it is not lost. */
async function askModel(server: Server, asked: Target, title: string, again = false): Promise<void> {
  const target = { ...asked, version: undefined };
  const document = textEditor()?.document;
  const version = document?.version;
  const answered = await server.ask("askModel", { ...target, apply: false }).catch(showError);
  const stayed = textEditor()?.document === document && document?.version === version;
  if (stayed && (answered || again)) await transform(server, target, title);
  else if (answered) showStatus("Your model's rule is on preview.");
}

async function apply(server: Server, target: Target): Promise<void> {
  showStatus((await server.ask("apply", { ...target, confirm: false })).message);
}

async function pickSaved(server: Server, uri: string | undefined, placeHolder: string): Promise<Saved> {
  const { saved } = await server.ask("listSaved", { uri });
  if (!saved.length) throw new Error('No transform is saved yet. Apply one, then run "Likewise: Save the transform".');
  const rows = saved.map((one) => ({ ...one, label: label(one.name), description: one.store, detail: label(one.rule) }));
  return answer(vscode.window.showQuickPick(rows, { placeHolder }));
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
