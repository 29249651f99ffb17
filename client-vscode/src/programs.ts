/** Finds programs to run. A workspace has no say in it: neither by its settings nor by its files. */

import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export function pathSetting(): string | undefined {
  return vscode.workspace.getConfiguration("likewise").inspect<string>("path")?.globalValue?.trim();
}

export function configuredProgram(): string | undefined {
  const setting = pathSetting();
  if (!setting) return undefined;
  const file = setting.replace(/^~(?=[/\\])/, () => os.homedir());
  const program = file === path.basename(file) ? programOnPath(file) : file;
  if (program && path.isAbsolute(program) && isProgram(program)) return program;
  throw new Error(`The setting likewise.path is "${setting}", which is not the full path of a program.`);
}

export function programOnPath(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, programName(name)))
    .find((file) => isProgram(file) && !isInWorkspace(file));
}

export function programName(name: string): string {
  return process.platform === "win32" && !name.endsWith(".exe") ? `${name}.exe` : name;
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** By the file's own place and by where it leads, if it is a link. */
function isInWorkspace(file: string): boolean {
  const places = [fs.realpathSync(path.dirname(file)), fs.realpathSync(file)];
  return (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => fs.existsSync(uri.fsPath))
    .flatMap(({ uri }) => places.map((place) => path.relative(fs.realpathSync(uri.fsPath), place)))
    .some((way) => way.split(path.sep)[0] !== ".." && !path.isAbsolute(way));
}
