/** Finds programs to run. A workspace has no say in it: neither by its settings nor by its files. */

import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

export interface Machine {
  platform: NodeJS.Platform;
  searchPath: string;
  workspaces: string[];
  files: {
    accessSync(file: string, mode: number): void;
    statSync(file: string): { isFile(): boolean };
    lstatSync(file: string): unknown;
    realpathSync(file: string): string;
  };
}

export function thisMachine(workspaces: string[]): Machine {
  return { platform: process.platform, searchPath: process.env.PATH ?? "", workspaces, files: fs };
}

export function configuredProgram(machine: Machine, setting: string | undefined): string | undefined {
  if (!setting) return undefined;
  const paths = pathsOf(machine);
  const file = setting.replace(/^~(?=[/\\])/, () => os.homedir());
  const program = file === paths.basename(file) ? programsOnPath(machine, file)[0] : file;
  if (program && paths.isAbsolute(program) && isProgram(machine, program)) return program;
  throw new Error(`The setting likewise.path is "${setting}", which is not the full path of a program.`);
}

export function programsOnPath(machine: Machine, name: string): string[] {
  const paths = pathsOf(machine);
  return machine.searchPath
    .split(paths.delimiter)
    .filter((folder) => paths.isAbsolute(folder))
    .map((folder) => paths.join(folder, programName(machine, name)))
    .filter((file) => isProgram(machine, file) && !isInWorkspace(machine, file));
}

export function programInEnvironment(machine: Machine, folder: string, name: string): string {
  return pathsOf(machine).join(folder, machine.platform === "win32" ? "Scripts" : "bin", programName(machine, name));
}

function programName({ platform }: Machine, name: string): string {
  return platform === "win32" && !name.endsWith(".exe") ? `${name}.exe` : name;
}

function pathsOf({ platform }: Machine): path.PlatformPath {
  return platform === "win32" ? path.win32 : path.posix;
}

/** An alias from the Microsoft Store can be run, but not followed. */
function isProgram({ platform, files }: Machine, file: string): boolean {
  const found = attempt(() => {
    files.accessSync(file, fs.constants.X_OK);
    return files.statSync(file).isFile();
  });
  return found ?? (platform === "win32" && attempt(() => files.lstatSync(file)) !== undefined);
}

/** By the file's own place and by where it leads, if it is a link. */
function isInWorkspace(machine: Machine, file: string): boolean {
  const paths = pathsOf(machine);
  const real = (place: string) => attempt(() => machine.files.realpathSync(place)) ?? place;
  const places = [real(paths.dirname(file)), real(file)];
  return machine.workspaces
    .flatMap((folder) => places.map((place) => paths.relative(real(folder), place)))
    .some((way) => way.split(paths.sep)[0] !== ".." && !paths.isAbsolute(way));
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
