/** Keeps each document's latest edits, so that a server that starts late still gets the example. */

import * as vscode from "vscode";
import type { Commands, Edits } from "./protocol";

const MOST_EDITS = 2000;
const MOST_LINES = 50_000;

interface Entry {
  text: string;
  edits: { time: number; changes: Edits["changes"] }[];
}

export class Journal implements vscode.Disposable {
  private readonly entries = new Map<vscode.TextDocument, Entry>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly schemes: string[]) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument((document) => this.begin(document)),
      vscode.workspace.onDidCloseTextDocument((document) => this.entries.delete(document)),
      vscode.workspace.onDidChangeTextDocument((event) => this.record(event)),
    );
    vscode.workspace.textDocuments.forEach((document) => this.begin(document));
  }

  /** Applying a transform ends the examples. */
  forget(uris: string[]): void {
    const applied = new Set(uris.map((uri) => vscode.Uri.parse(uri).toString()));
    for (const document of [...this.entries.keys()]) if (applied.has(document.uri.toString())) this.begin(document);
  }

  recollections(): Commands["recall"][0][] {
    return [...this.entries]
      .filter(([, { edits }]) => edits.length)
      .map(([{ uri }, { text, edits }]) => ({
        uri: uri.toString(),
        text,
        edits: edits.map(({ time, changes }) => ({ age: (performance.now() - time) / 1000, changes })),
      }));
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private begin(document: vscode.TextDocument): void {
    this.entries.delete(document);
    if (!this.schemes.includes(document.uri.scheme) || document.lineCount > MOST_LINES) return;
    this.entries.set(document, { text: document.getText(), edits: [] });
  }

  private record({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const edits = this.entries.get(document)?.edits;
    if (!edits || !contentChanges.length) return;
    const place = ({ line, character }: vscode.Position) => ({ line, character });
    const changes = contentChanges.map(({ range, text }) => ({
      range: { start: place(range.start), end: place(range.end) },
      text,
    }));
    if (edits.push({ time: performance.now(), changes }) > MOST_EDITS) this.begin(document);
  }
}
