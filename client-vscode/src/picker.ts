/** One box that takes an optional instruction and shows what would happen, as the user types. */

import * as vscode from "vscode";
import { label, reason } from "./messages";
import type { Preview, Reading, Sample, Target } from "./protocol";
import type { Server } from "./server";

export interface Choice {
  action: "apply" | "diff";
  target: Target;
}

interface Row extends vscode.QuickPickItem {
  accept?: () => void;
}

const TYPING_PAUSE_MS = 200;
const SAMPLES_SHOWN = 3;
const READINGS_SHOWN = 4;
const LINE_OF_TEXT = /.{1,80}(?:\s|$)|.{80}/gsu;

export function choose(server: Server, base: Target, title: string): Promise<Choice | undefined> {
  const box = vscode.window.createQuickPick<Row>();
  const takesInstruction = !base.saved && !base.last;
  let choice: Choice | undefined;
  let readings: Reading[] = [];
  let timer: NodeJS.Timeout | undefined;
  let turn = 0;

  async function refresh(alternative: number): Promise<void> {
    const thisTurn = invalidate();
    const target = { ...base, alternative, instruction: takesInstruction ? box.value.trim() : "" };
    const rows = await server.ask("preview", target).then(
      (preview) => rowsFor(preview, target),
      (refusal) => textRows("info", reason(refusal)),
    );
    if (thisTurn !== turn) return;
    box.items = rows.map((row) => ({ ...row, alwaysShow: true }));
    box.activeItems = box.items.slice(0, 1);
    box.busy = false;
  }

  function invalidate(): number {
    clearTimeout(timer);
    box.busy = true;
    return ++turn;
  }

  function rowsFor(preview: Preview, target: Target): Row[] {
    if (!target.alternative) readings = [preview, ...preview.alternatives].slice(0, READINGS_SHOWN);
    const pick = (action: Choice["action"]) => () => {
      choice = { action, target: { ...target, version: preview.version } };
      box.hide();
    };
    const others = readings
      .map((reading, index) => ({ ...readingRow(reading), accept: () => void refresh(index) }))
      .filter((_, index) => index !== target.alternative);
    return [
      {
        label: `$(check) ${label(preview.title)}`,
        description: preview.doubtful ? `${preview.doubtful} in doubt` : "",
        accept: pick("apply"),
      },
      ...factRows(preview),
      { label: "$(diff) Show the whole result as a diff", accept: pick("diff") },
      ...(others.length ? [{ label: "Other readings", kind: vscode.QuickPickItemKind.Separator }, ...others] : []),
    ];
  }

  box.title = title;
  box.placeholder = takesInstruction ? "Say what you meant (optional). Enter applies." : "Enter applies.";
  box.onDidChangeValue(() => {
    invalidate();
    timer = setTimeout(() => void refresh(0), TYPING_PAUSE_MS);
  });
  // While the rows are out of date Enter does nothing: only what the user has seen is applied.
  box.onDidAccept(() => box.busy || box.selectedItems[0]?.accept?.());
  box.show();
  void refresh(0);
  return new Promise((resolve) =>
    box.onDidHide(() => {
      invalidate();
      box.dispose();
      resolve(choice);
    }),
  );
}

function factRows({ rule, notes, regex, replacement, samples }: Preview): Row[] {
  return [
    ...textRows("book", rule),
    ...notes.flatMap((note) => textRows("warning", note)),
    ...(regex === null ? [] : [{ label: `$(regex) ${label(`${regex}  →  ${replacement}`)}` }]),
    ...samples.slice(0, SAMPLES_SHOWN).map((sample) => ({
      label: `$(blank) ${resultOf(sample)}`,
      description: label(`line ${sample.line + 1}, was: ${sample.before.trim()}`),
    })),
  ];
}

function readingRow({ rule, sample }: Reading): Row {
  if (!sample) return { label: `$(arrow-swap) ${label(rule)}` };
  return { label: `$(arrow-swap) Line ${sample.line + 1} → ${resultOf(sample)}`, description: label(rule) };
}

function resultOf({ after }: Sample): string {
  return label(after?.trim() ?? "(deleted)");
}

/** A list cuts long text off, so it goes on in further rows. */
function textRows(icon: string, text: string): Row[] {
  const lines = text.match(LINE_OF_TEXT) ?? [];
  return lines.map((line, index) => ({ label: `$(${index ? "blank" : icon}) ${label(line.trim())}` }));
}
