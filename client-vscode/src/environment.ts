/** The extension's own Python environment, for users who have not installed `likewise`. */

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { reason } from "./messages";
import { type Machine, programInEnvironment } from "./programs";
import { installWheel, NoPythonError } from "./pythons";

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
  installed(machine: Machine): string | undefined {
    return fs.existsSync(this.receipt()) ? programInEnvironment(machine, this.folder, "likewise") : undefined;
  }

  async install(machine: Machine): Promise<void> {
    const options = { location: vscode.ProgressLocation.Notification, title: "Installing Likewise", cancellable: true };
    await vscode.window.withProgress(options, async (_, token) => {
      const abort = new AbortController();
      token.onCancellationRequested(() => abort.abort());
      const [run, wheel] = [(program: string, given: string[]) => this.run(program, given, abort.signal), this.wheel()];
      try {
        await installWheel(machine, run, this.folder, wheel);
      } catch (error) {
        if (token.isCancellationRequested) throw new vscode.CancellationError();
        if (error instanceof NoPythonError) throw error;
        this.log.show(true);
        throw new Error("Likewise could not be installed. The Output panel says why.", { cause: error });
      }
      fs.writeFileSync(this.receipt(), "");
    });
  }

  private async run(program: string, options: string[], signal: AbortSignal): Promise<string> {
    try {
      const { stdout } = await promisify(execFile)(program, options, { cwd: this.storage, signal });
      if (stdout) this.log.info(stdout);
      return stdout;
    } catch (error) {
      this.log.warn(reason(error));
      throw error;
    }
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
