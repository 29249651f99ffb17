/** The server's commands, as docs/protocol.md describes them. */

import type { Range } from "vscode-languageclient/node";

export interface Target {
  uri: string;
  range?: Range;
  ranges?: Range[];
  scope?: "file" | "selection";
  instruction?: string;
  saved?: string;
  store?: string;
  last?: boolean;
  again?: boolean;
  alternative?: number;
  version?: number;
}

export interface Sample {
  line: number;
  before: string;
  after: string | null;
}

export interface Reading {
  rule: string;
  sample?: Sample | null;
}

export interface Preview extends Reading {
  version: number;
  title: string;
  ruleInALine: string;
  last: boolean;
  redo: boolean;
  sure: boolean;
  asked: boolean;
  askable: boolean;
  recipe: string | null;
  english: string | null;
  regex: string | null;
  replacement: string | null;
  doubtful: number;
  samples: Sample[];
  doubts: Sample[];
  notes: string[];
  alternatives: Reading[];
}

export interface Saved {
  name: string;
  store: string;
  rule: string;
}

export interface Edits {
  age: number;
  changes: { range: Range; text: string }[];
}

export interface Commands {
  preview: [Target, Preview];
  endPreview: [{ uri: string }, object];
  result: [Target, { text: string; version: number }];
  apply: [Target & { confirm: false }, { message: string }];
  applyInWorkspace: [Partial<Target> & { folder?: string }, { message: string }];
  step: [Target, { message: string }];
  askModel: [Target & { apply: false }, object];
  editRule: [Target, object];
  rule: [Target, { rule: string }];
  recall: [{ uri: string; text: string; edits: Edits[] }, object];
  export: [Target & { dialect: string }, { text: string; language: string }];
  save: [Target & { name: string; store: string }, { message: string }];
  listSaved: [{ uri?: string }, { saved: Saved[] }];
  deleteSaved: [{ uri?: string; name: string; store: string }, { message: string }];
}
