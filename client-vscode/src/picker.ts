/** One box that takes an optional instruction or rule and shows what would happen, as the user types. */

import * as vscode from "vscode";
import { label, reason, textRows } from "./messages";
import type { Preview, Reading, Sample, Target } from "./protocol";
import { AskableError, type Server } from "./server";

export interface Choice {
  action: "apply" | "diff" | "step" | "applyInWorkspace" | "editRule" | "askModel";
  target: Target;
}

interface Row extends vscode.QuickPickItem {
  accept?: () => void;
  main?: boolean;
}

const ASK_MODEL = "$(sparkle) Ask my model";
const TYPING_PAUSE_MS = 200;
const SAMPLES_SHOWN = 3;
const READINGS_SHOWN = 4;

export function choose(server: Server, base: Target, title: string): Promise<Choice | undefined> {
  const box = vscode.window.createQuickPick<Row>();
  const takesInstruction = !base.saved && !base.last;
  let choice: Choice | undefined;
  let readings: Reading[] = [];
  let timer: NodeJS.Timeout | undefined;
  let turn = 0;
  let again = base.again ?? false;
  let typed = base.instruction ?? "";
  let enteredEarly = false;

  async function refresh(alternative: number): Promise<void> {
    const thisTurn = invalidate();
    const target = { ...base, alternative, again, instruction: takesInstruction ? box.value.trim() : "" };
    const reply = await server.ask("preview", target).catch((error: unknown) => refusalRows(error, target));
    if (thisTurn !== turn) return;
    const rows = Array.isArray(reply) ? reply : rowsFor(reply, target);
    box.items = rows.map((row) => ({ ...row, alwaysShow: true }));
    box.activeItems = box.items.filter((row) => row.main);
    box.busy = false;
    // An unsure rule has to be seen before it is applied.
    if (enteredEarly && !Array.isArray(reply) && reply.sure && !reply.last) box.activeItems[0]?.accept?.();
    enteredEarly = false;
  }

  function invalidate(): number {
    clearTimeout(timer);
    box.busy = true;
    return ++turn;
  }

  function picking(action: Choice["action"], target: Target): () => void {
    return () => {
      choice = { action, target };
      box.hide();
    };
  }

  function refusalRows(error: unknown, target: Target): Row[] {
    const asking = error instanceof AskableError ? [{ label: ASK_MODEL, accept: picking("askModel", target) }] : [];
    return [...asking, ...textRows("info", reason(error))];
  }

  function rowsFor(preview: Preview, asked: Target): Row[] {
    if (!asked.alternative) readings = [preview, ...preview.alternatives].slice(0, READINGS_SHOWN);
    const target = { ...asked, last: preview.last, version: preview.version };
    const pick = (action: Choice["action"]) => picking(action, target);
    const asking = preview.askable ? [{ label: ASK_MODEL, accept: pick("askModel") }] : [];
    const [askFirst, askLater] = preview.sure || preview.asked ? [[], asking] : [asking, []];
    const others = readings
      .map((reading, index) => ({ ...readingRow(reading), accept: () => void refresh(index) }))
      .filter((_, index) => index !== asked.alternative);
    const secondPass = again ? "Redo the transform instead" : "Transform the results a second time instead";
    return [
      ...ruleRows(preview).map((row) => ({ ...row, accept: pick("apply") })),
      ...askFirst,
      { label: `$(check) ${label(preview.title)}`, description: caution(preview), accept: pick("apply"), main: true },
      ...factRows(preview),
      separator(""),
      ...(preview.redo || again ? [{ label: `$(debug-restart) ${secondPass}`, accept: switchPass }] : []),
      { label: "$(edit) Edit the rule", accept: takesInstruction ? () => edit(preview.ruleInALine) : pick("editRule") },
      { label: "$(diff) Show the whole result as a diff", accept: pick("diff") },
      { label: "$(debug-step-over) Step through the changes", accept: pick("step") },
      { label: "$(files) Do it in the whole workspace", accept: pick("applyInWorkspace") },
      ...askLater,
      ...(others.length ? [separator("Other readings"), ...others] : []),
    ];
  }

  function switchPass(): void {
    again = !again;
    void refresh(0);
  }

  function edit(rule: string): void {
    box.value = typed = rule;
    void refresh(0);
  }

  // Otherwise the rows that happen to match the typed words move to the top.
  Object.assign(box, { sortByLabel: false });
  box.title = title;
  box.value = typed;
  box.placeholder = takesInstruction ? "Say what you meant, or type a rule (optional). Enter applies." : "Enter applies.";
  box.onDidChangeValue((value) => {
    // VS Code echoes the first value, and an Enter during that refresh would be lost.
    if (value === typed) return;
    typed = value;
    invalidate();
    enteredEarly = false;
    timer = setTimeout(() => void refresh(0), TYPING_PAUSE_MS);
  });
  box.onDidAccept(() => {
    enteredEarly = box.busy;
    const row = box.items.find((item) => item === box.selectedItems[0]) ?? box.items.find((item) => item.main);
    if (!box.busy) row?.accept?.();
  });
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

function caution({ sure, asked, doubtful }: Preview): string {
  const guess = asked ? "your model's rule" : "a guess";
  return [sure ? "" : guess, doubtful ? `${doubtful} in doubt` : ""].filter(Boolean).join(", ");
}

/** A recipe's name says more than the rest of a long rule, which would push the actions out of sight. */
function ruleRows({ recipe, rule, ruleInALine }: Preview): Row[] {
  return recipe ? [{ label: `$(code) ${label(ruleInALine)}` }] : textRows("code", rule);
}

function factRows({ doubts, english, notes, recipe, regex, replacement, rule, samples }: Preview): Row[] {
  const doubted = doubts.slice(0, SAMPLES_SHOWN - 1);
  const others = samples.filter(({ line }) => !doubted.some((doubt) => doubt.line === line));
  return [
    ...notes.flatMap((note) => textRows("warning", note)),
    ...(regex === null || rule.includes(`$/${regex}/`) ? [] : [{ label: `$(regex) ${label(`${regex}  →  ${replacement}`)}` }]),
    ...textRows("library", recipe ? `Recipe: ${recipe}` : ""),
    ...textRows("book", english ?? ""),
    ...others.slice(0, SAMPLES_SHOWN - doubted.length).map((sample) => sampleRow("blank", sample)),
    ...doubted.map((sample) => sampleRow("question", sample)),
  ];
}

function sampleRow(icon: string, sample: Sample): Row {
  const history = sample.after === sample.before ? " stays" : `, was: ${unindented(sample.before)}`;
  return { label: `$(${icon}) ${resultOf(sample)}`, description: label(`line ${sample.line + 1}${history}`) };
}

function readingRow({ rule, sample }: Reading): Row {
  const detail = sample && `Line ${sample.line + 1} ${sample.after === sample.before ? "stays:" : "→"} ${resultOf(sample)}`;
  return { label: `$(arrow-swap) ${label(rule)}`, detail: detail ?? "" };
}

function resultOf({ after }: Sample): string {
  return after === null ? "(deleted)" : label(unindented(after));
}

function unindented(text: string): string {
  return text.trim().replace(/\n\s+/g, "\n");
}

function separator(text: string): Row {
  return { label: text, kind: vscode.QuickPickItemKind.Separator };
}
