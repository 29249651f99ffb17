/** The server's commands, as docs/protocol.md describes them. */

import type { Range } from "vscode-languageclient/node";

export interface Target {
  uri: string;
  range?: Range;
  scope?: "file";
  instruction?: string;
  saved?: string;
  last?: boolean;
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
  regex: string | null;
  replacement: string | null;
  doubtful: number;
  samples: Sample[];
  notes: string[];
  alternatives: Reading[];
}

export interface Saved {
  name: string;
  store: string;
  rule: string;
}

export interface Commands {
  preview: [Target, Preview];
  endPreview: [{ uri: string }, object];
  result: [Target, { text: string; version: number }];
  apply: [Target, { message: string }];
  export: [Target & { dialect: string }, { text: string; language: string }];
  save: [Target & { name: string; store: string }, { message: string }];
  listSaved: [{ uri?: string }, { saved: Saved[] }];
  deleteSaved: [{ uri?: string; name: string }, { message: string }];
}
