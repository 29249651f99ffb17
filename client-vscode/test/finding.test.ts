/** Windows and macOS, with their paths and errors simulated. */

import * as assert from "node:assert/strict";
import { test } from "node:test";
import { configuredProgram, type Machine, programsOnPath } from "../src/programs";
import { installWheel, NoPythonError } from "../src/pythons";

const STORE = "C:\\Users\\mira\\AppData\\Local\\Microsoft\\WindowsApps";

/** What lies in the Store's folder is an alias, which only `lstat` can look at. */
function machine(platform: NodeJS.Platform, searchPath: string, programs: string[], workspaces: string[] = []): Machine {
  const look = (file: string, follows: boolean) => {
    if (!programs.some((program) => program.startsWith(file))) throw new Error(`ENOENT: ${file}`);
    if (follows && file.startsWith(`${STORE}\\`)) throw new Error(`EACCES: ${file}`);
    return file;
  };
  const files = {
    accessSync: (file: string) => void look(file, false),
    statSync: (file: string) => ({ file: look(file, true), isFile: () => true }),
    lstatSync: (file: string) => look(file, false),
    realpathSync: (file: string) => look(file, true),
  };
  return { platform, searchPath, workspaces, files };
}

/** `builds` gives the version that each command starts. Returns the pip commands that succeeded. */
async function install(on: Machine, builds: Record<string, string>, withWheels: string[]): Promise<string[]> {
  const done: string[] = [];
  let inUse = "";
  const run = (program: string, options: string[]) => {
    if (options.includes("-c")) {
      const build = builds[[program, ...options.slice(0, options.indexOf("-I"))].join(" ")];
      return build ? Promise.resolve(`${build}\r\npython ${build}\r\n`) : Promise.reject(new Error("exit 9009"));
    }
    if (options.includes("venv")) inUse = program;
    else if (!options.includes("--only-binary=:all:")) done.push(`${inUse} builds in ${program}`);
    else if (withWheels.includes(inUse)) done.push(`${inUse} installs in ${program}`);
    else return Promise.reject(new Error("No matching distribution found for pcre2"));
    return Promise.resolve("");
  };
  await installWheel(on, run, on.platform === "win32" ? "C:\\env" : "/env", "likewise.whl");
  return done;
}

void test("an alias from the Microsoft Store is found and used", async () => {
  const alias = `${STORE}\\python3.exe`;
  const windows = machine("win32", `C:\\Windows;${STORE}`, [alias], ["C:\\project"]);
  assert.deepEqual(programsOnPath(windows, "python3"), [alias]);
  assert.deepEqual(await install(windows, { [alias]: "3.14" }, ["python 3.14"]), [
    "python 3.14 installs in C:\\env\\Scripts\\python.exe",
  ]);
});

void test("the Store's stub is passed over, and the launcher is asked for a version that has wheels", async () => {
  const windows = machine("win32", `${STORE};C:\\Windows`, [`${STORE}\\python.exe`, "C:\\Windows\\py.exe"]);
  const builds = { "C:\\Windows\\py.exe": "3.15", "C:\\Windows\\py.exe -3.14": "3.14", "C:\\Windows\\py.exe -3.12": "3.12" };
  assert.deepEqual(await install(windows, builds, ["python 3.12"]), [
    "python 3.12 installs in C:\\env\\Scripts\\python.exe",
  ]);
});

void test("on macOS a Python without wheels gives way to one later on PATH", async () => {
  const programs = ["/usr/bin/python3", "/opt/homebrew/bin/python3", "/usr/local/bin/python3"];
  const mac = machine("darwin", "/usr/bin:/opt/homebrew/bin:/usr/local/bin", programs);
  const builds = { "/opt/homebrew/bin/python3": "3.15", "/usr/local/bin/python3": "3.13" };
  assert.deepEqual(await install(mac, builds, ["python 3.13"]), ["python 3.13 installs in /env/bin/python"]);
  assert.deepEqual(await install(mac, builds, []), ["python 3.15 builds in /env/bin/python"]);
  await assert.rejects(install(mac, {}, []), NoPythonError);
});

void test("a program in a Windows workspace is not run, whatever the case of its path", () => {
  const [own, other] = ["C:\\Project\\bin\\likewise.exe", "D:\\tools\\likewise.exe"];
  const windows = machine("win32", "bin;C:\\Project\\bin;D:\\tools", [own, other], ["c:\\project"]);
  assert.equal(configuredProgram(windows, "likewise"), other);
  assert.throws(() => configuredProgram(windows, "bin\\likewise.exe"), /not the full path/);
});
