/** Installs the server with a Python that can take it. One without ready-built libraries is the last resort. */

import { type Machine, programInEnvironment, programsOnPath } from "./programs";

/** Runs a program, and returns its output. */
export type Run = (program: string, options: string[]) => Promise<string>;

const VERSIONS = ["3.14", "3.13", "3.12", "3.11"];
const IDENTIFY = "import sys, sysconfig; assert sys.version_info >= (3, 11); print(sys.version, sysconfig.get_platform()); print(sys.executable)";

export class NoPythonError extends Error {
  constructor() {
    super('Likewise needs Python 3.11 or later on PATH. Install it, then run "Likewise: Restart the server".');
  }
}

export async function installWheel(machine: Machine, run: Run, folder: string, wheel: string): Promise<void> {
  const install = async (python: string, ...options: string[]) => {
    await run(python, ["-I", "-m", "venv", "--clear", folder]);
    const own = programInEnvironment(machine, folder, "python");
    await run(own, ["-I", "-m", "pip", "install", "--no-input", ...options, wheel]);
  };
  let first: string | undefined;
  for await (const python of pythons(machine, run)) {
    first ??= python;
    if (await install(python, "--only-binary=:all:").then(() => true, () => false)) return;
  }
  if (!first) throw new NoPythonError();
  await install(first);
}

/** Each build of Python 3.11 or later, once. Those with a version in their name are never a system's stub. */
async function* pythons(machine: Machine, run: Run): AsyncGenerator<string> {
  const commands = [
    ...VERSIONS.flatMap((version) => programsOnPath(machine, `python${version}`).map((program) => [program])),
    ...programsOnPath(machine, "py").flatMap((launcher) => VERSIONS.map((version) => [launcher, `-${version}`])),
    ...["python3", "python", "py"].flatMap((name) => programsOnPath(machine, name).map((program) => [program])),
  ] as [string, ...string[]][];
  const seen = new Set<string>();
  for (const [program, ...options] of commands) {
    const output = await run(program, [...options, "-I", "-X", "utf8", "-c", IDENTIFY]).catch(() => "");
    const [build, executable] = output.trim().split(/\r?\n/);
    if (!build || !executable || seen.has(build)) continue;
    seen.add(build);
    yield executable;
  }
}
