/** The extension's own Python environment, for users who have not installed `likewise`. */

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { reason } from "./messages";
import { programName, programOnPath } from "./programs";

const PYTHONS = ["python3", "python", "py", "python3.13", "python3.12", "python3.11"];
const VERSION_CHECK = "import sys; sys.exit(sys.version_info < (3, 11))";

export class Environment {
  private readonly folder: string;
  private readonly wheelFolder: string;

  constructor(
    private readonly storage: string,
    extension: string,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.folder = path.join(storage, "environment");
    this.wheelFolder = path.join(extension, "dist");
  }

  /** The program, if the very wheel that this extension bundles was installed to the end. */
  installed(): string | undefined {
    return fs.existsSync(this.receipt()) ? this.program("likewise") : undefined;
  }

  async install(): Promise<void> {
    const options = { location: vscode.ProgressLocation.Notification, title: "Installing Likewise", cancellable: true };
    await vscode.window.withProgress(options, async (_, token) => {
      const abort = new AbortController();
      token.onCancellationRequested(() => abort.abort());
      const python = await this.findPython();
      try {
        await this.run(python, ["-m", "venv", "--clear", this.folder], abort.signal);
        await this.run(this.program("python"), ["-m", "pip", "install", "--no-input", this.wheel()], abort.signal);
      } catch (error) {
        if (token.isCancellationRequested) throw new vscode.CancellationError();
        this.log.error(reason(error));
        this.log.show(true);
        throw new Error("Likewise could not be installed. The Output panel says why.", { cause: error });
      }
      fs.writeFileSync(this.receipt(), "");
    });
  }

  private async findPython(): Promise<string> {
    for (const python of PYTHONS.map(programOnPath)) {
      if (python && (await this.run(python, ["-c", VERSION_CHECK]).then(() => true, () => false))) return python;
    }
    throw new Error('Likewise needs Python 3.11 or later on PATH. Install it, then run "Likewise: Restart the server".');
  }

  private async run(python: string, options: string[], signal?: AbortSignal): Promise<void> {
    const { stdout } = await promisify(execFile)(python, ["-I", ...options], { cwd: this.storage, signal });
    if (stdout) this.log.info(stdout);
  }

  private program(name: string): string {
    return path.join(this.folder, process.platform === "win32" ? "Scripts" : "bin", programName(name));
  }

  private wheel(): string {
    const name = fs.readdirSync(this.wheelFolder).find((file) => file.endsWith(".whl"));
    if (!name) throw new Error("This build of the extension has no wheel. Install likewise, or set likewise.path.");
    return path.join(this.wheelFolder, name);
  }

  private receipt(): string {
    return path.join(this.folder, createHash("sha256").update(fs.readFileSync(this.wheel())).digest("hex"));
  }
}
